// The objcfast-off annotation keeps every send in a function and in what is nested in it, and
// reaches the IR as a function attribute.
// RUN: %emit_ir -fobjc-arc > %t.ll
// RUN: FileCheck %s --implicit-check-not=@objc_alloc < %t.ll
// RUN: %emit_ir -fobjc-runtime=gnustep-2.2 | FileCheck %s --implicit-check-not=@objc_alloc
// RUN: %python %S/Inputs/functions_with.py '"objcfast-off"' %t.ll | FileCheck %s --check-prefix=MARKED --match-full-lines --implicit-check-not='{{.}}'
// RUN: %emit_ir -Rpass-missed=objcfast 2>&1 | FileCheck %s --check-prefix=REMARK
// REMARK: remark: 'alloc' not rewritten: the function is marked objcfast-off
#include "Inputs/Root.h"

#define OFF __attribute__((annotate("objcfast-off")))

extern "C" {

// MARKED-DAG: function
// MARKED-DAG: __function_block_invoke
// MARKED-DAG: {{"?_ZZ8function.*clEv"?}}
OFF id function() {
  [] { return [Root alloc]; }();
  ^{
    return [Root alloc];
  }();
  return [[Root alloc] init];
}

#pragma clang attribute push(OFF, apply_to = any(function, objc_method))
// MARKED-DAG: by_pragma
id by_pragma() { return [Root alloc]; }
#pragma clang attribute pop

// CHECK-LABEL: define {{.*}} @still_on(
// CHECK: @objc_opt_new(
__attribute__((annotate("other"))) id still_on() { return [Root new]; }
}

// MARKED-DAG: _Z8instanceI4RootEP11objc_objectv
template <typename T> OFF id instance() { return [T alloc]; }

@interface Leaf : Root
- (id)declaredOff OFF;
@end

@implementation Leaf
// MARKED-DAG: _i_Leaf__declaredOff
- (id)declaredOff {
  return [[Root alloc] init];
}
// MARKED-DAG: _c_Leaf__definedOff
// MARKED-DAG: {{.*}}Leaf{{.*}}definedOff{{.*}}_block_invoke{{.*}}
+ (id)definedOff OFF {
  return ^{
    return [self alloc];
  }();
}
// CHECK-LABEL: define {{.*}} @_i_Leaf__stillOn(
// CHECK: @objc_opt_class(
- (Class)stillOn {
  return [instance<Root>() class];
}
@end
