// An unsupported runtime or target is an error that says what to pass instead.
// RUN: not %clang -fplugin=%plugin -fobjc-runtime=gcc -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=RUNTIME
// RUN: not %emit_ir -fobjc-runtime=gnustep-1.9 2>&1 | FileCheck %s --check-prefix=RUNTIME
// RUN: not %emit_ir -fobjc-runtime=objfw 2>&1 | FileCheck %s --check-prefix=RUNTIME
// RUNTIME: error: objcfast does not support the Objective-C runtime '{{.+}}'; pass -fobjc-runtime=gnustep-2.2
//
// RUN: not %emit_ir --target=i686-linux-gnu 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: not %emit_ir --target=x86_64-linux-gnux32 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: not %emit_ir --target=aarch64_be-linux-gnu 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: not %emit_ir --target=x86_64-freebsd 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error: objcfast does not support the target '{{.+}}'; pass --target=x86_64-linux-gnu or
