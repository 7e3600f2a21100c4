// The plugin's options.
// RUN: %emit_ir | FileCheck %s --check-prefix=ALL
// RUN: %emit_ir -fplugin-arg-objcfast-rules=clang -fplugin-arg-objcfast-rules=all | FileCheck %s --check-prefix=ALL
// RUN: %emit_ir -O2 -fplugin-arg-objcfast-no-inline | FileCheck %s --check-prefix=ALL
// ALL: @objc_alloc(
// ALL: @objc_opt_class(
//
// RUN: %emit_ir -fplugin-arg-objcfast-rules=clang | FileCheck %s --check-prefix=CLANG
// CLANG: @objc_alloc(
// CLANG: @objc_msgSend({{.*}}selector_class_
//
// RUN: %objc_plugin -fplugin-arg-objcfast-help -fsyntax-only -x c /dev/null | FileCheck %s --check-prefix=HELP
// HELP: -fplugin-arg-objcfast-rules=clang
// HELP-NEXT: Rewrite only
// HELP: -fplugin-arg-objcfast-no-inline
// HELP: -fplugin-arg-objcfast-help
//
// RUN: not %emit_ir -fplugin-arg-objcfast-rules=gcc 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown option '-fplugin-arg-objcfast-rules=gcc'; objcfast has: rules=all, rules=clang, no-inline, help
#include "Inputs/Root.h"

Class make(void) { return [[Root alloc] class]; }
