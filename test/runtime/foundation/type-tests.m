// The plugin inlines the calls from which Foundation builds its type tests, allocation and lookups.
// RUN: %check_program
// RUN: %cc -fno-sanitize=all -O2 -S -emit-llvm %s -o - | FileCheck %s
#include "../../plugin/optimise/Inputs/room.h"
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

// CHECK-LABEL: define {{.*}} @size_to_allocate(
// CHECK-NOT: @class_
// CHECK: ret i64
NOINLINE size_t size_to_allocate(Class cls) {
  return class_isMetaClass(cls) ? 1 : class_getInstanceSize(cls);
}

// CHECK-LABEL: define {{.*}} @method_for(
// CHECK: load atomic
// CHECK: @objc_msg_lookup(
NOINLINE IMP method_for(id object, SEL selector) { return objc_msg_lookup(object, selector); }

static void check_method_for(id object) {
  for (int round = 0; round < 2; round++)
    CHECK(method_for(object, @selector(value)) ==
          class_getMethodImplementation([Thing class], @selector(value)));
}

int main(void) {
  CHECK(size_to_allocate(Nil) == 0 && size_to_allocate([Thing class]) == 16);
  CHECK_EQ(size_to_allocate(object_getClass([Thing class])), 1);
  CHECK_EQ(((long (*)(id, SEL))method_for(nil, @selector(value)))(nil, @selector(value)), 0);

  id thing = [Thing new];
  check_method_for(thing);
  CHECK(depth_of(nil) == 0 && depth_of(thing) == 2 && depth_of([Thing class]) == 3);
  object_addMethod_np(thing, @selector(value), (IMP)depth_of, "q16@0:8");
  CHECK_EQ(depth_of(thing), 2);
  CHECK_EQ(depth_of((id)9), 0);
  objc_registerSmallObjectClass_np([Thing class], 1);
  CHECK_EQ(depth_of((id)9), 2);
  check_method_for((id)9);
  [thing release];
  return 0;
}
