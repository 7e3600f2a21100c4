// Foundation's type tests walk up from object_getClass. The plugin inlines both steps.
// RUN: %check_program
// RUN: %cc -fno-sanitize=all -O2 -S -emit-llvm %s -o - | FileCheck %s
#include "Inputs/foundation.h"

// CHECK-LABEL: define {{.*}} @depth_of(
// CHECK-NOT: @class_getSuperclass(
// CHECK: load atomic
// CHECK-NOT: @class_getSuperclass(
// CHECK: ret i32
NOINLINE int depth_of(id object) {
  int depth = 0;
  for (Class cls = object_getClass(object); cls; cls = class_getSuperclass(cls))
    depth++;
  return depth;
}

int main(void) {
  id thing = [Thing new];
  CHECK(depth_of(nil) == 0 && depth_of(thing) == 2 && depth_of([Thing class]) == 3);
  object_addMethod_np(thing, @selector(value), (IMP)depth_of, "q16@0:8");
  CHECK_EQ(depth_of(thing), 2);
  CHECK_EQ(depth_of((id)9), 0);
  objc_registerSmallObjectClass_np([Thing class], 1);
  CHECK_EQ(depth_of((id)9), 2);
  [thing release];
  return 0;
}
