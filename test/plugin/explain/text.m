// objcfast-explain shows each send's line, the decision and the IR before and after.
// RUN: objcfast-explain --ir %s | FileCheck %s --implicit-check-not='[0m'
// RUN: objcfast-explain --ir %s -I %S -c -o %t.o -g -ffile-prefix-map=%S=/elsewhere | FileCheck %s
#include "../Inputs/Root.h"

// CHECK: text.m:[[@LINE+7]]: id make(void) { return {{\[\[}}Root alloc] init]; }
// CHECK-NEXT: column 24: 'init' rewritten to objc_alloc_init: it follows 'alloc'
// CHECK-NEXT: before | after
// CHECK-NEXT: ; in @make | ; in @make
// CHECK-NEXT: @._OBJC_REF_CLASS_Root | {{.*}} @._OBJC_REF_CLASS_Root
// CHECK-NEXT: @objc_msgSend({{.*}} | {{.*}} @objc_alloc_init(
// CHECK: selector_init_
id make(void) { return [[Root alloc] init]; }

// CHECK: text.m:[[@LINE+4]]: id untyped
// CHECK-NEXT: column 29: 'initWithValue:' sent: no rule applies
// CHECK-NEXT: column 30: 'alloc' not rewritten: the receiver is neither
// CHECK: @objc_msgSend({{.*}} | {{.*}} @objc_msgSend(
id untyped(id cls) { return [[cls alloc] initWithValue:1]; }

// CHECK: 1 optimised, 1 left alone, 1 with no rule

// It follows the plugin's options, because it has no rules of its own.
// RUN: objcfast-explain --ir %s -fno-objc-convert-messages-to-runtime-calls | FileCheck %s --check-prefix=OFF
// OFF: 'init' not rewritten: -fno-objc-convert-messages-to-runtime-calls is given

// A terminal gets colour, unless it asks for none.
// DEFINE: %{in_terminal} = %python -c 'import pty, sys; pty.spawn(sys.argv[1:])' objcfast-explain %s
// RUN: %{in_terminal} < /dev/null | FileCheck %s --check-prefix=COLOUR
// RUN: env NO_COLOR=1 %{in_terminal} < /dev/null | FileCheck %s --check-prefix=PLAIN --implicit-check-not='[0m'
// RUN: objcfast-explain --ir --color always %s | FileCheck %s --check-prefix=COLOUR
// COLOUR: [32m'init' rewritten
// COLOUR: [33m'alloc' not rewritten
// PLAIN: 'init' rewritten
