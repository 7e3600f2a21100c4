// A file may declare an entry point in its own way. One that defines it keeps its sends.
// RUN: %emit_ir | FileCheck %s
// RUN: %objc_plugin -S -emit-llvm -o - -x objective-c++ %s | FileCheck %s
#include "../Inputs/Root.h"

#ifdef __cplusplus
extern "C" {
#endif

long objc_alloc(void);
// CHECK-LABEL: define {{.*}} @declared(
// CHECK: call ptr @objc_alloc(ptr
id declared(void) { return objc_alloc() ? [Root alloc] : nil; }

// CHECK-LABEL: define {{.*}} @objc_opt_self(
// CHECK: @objc_msgSend({{.*}}selector_self_
id objc_opt_self(id object) { return [object self]; }

#ifdef __cplusplus
}
#endif
