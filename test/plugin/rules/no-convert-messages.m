// Clang's own switch turns off every rule. In stock gnustep-2.2 it misses objc_alloc_init.
// RUN: %emit_ir -fno-objc-convert-messages-to-runtime-calls | FileCheck %s
// RUN: %emit_ir -fno-objc-convert-messages-to-runtime-calls -fobjc-runtime=gnustep-2.2 | FileCheck %s
#include "../Inputs/Root.h"

// CHECK: @objc_msgSend({{.*}}selector_alloc_
// CHECK: @objc_msgSend({{.*}}selector_init_
// CHECK: @objc_msgSend({{.*}}selector_retain_
// CHECK: @objc_msgSend({{.*}}selector_class_
Class all_sent(void) { return [[[[Root alloc] init] retain] class]; }
