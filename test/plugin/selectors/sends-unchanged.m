// Only a look at a selector's address costs anything: passing, storing and null tests do not.
// RUN: %emit_ir | FileCheck %s --implicit-check-not=objcfast_selector
#include "../Inputs/Root.h"

SEL saved;

BOOL pass(Root *root, SEL selector) {
  saved = selector;
  return selector && selector != (SEL)0 && [root respondsToSelector:selector];
}

// CHECK-LABEL: define {{.*}} @compare(
// CHECK: call ptr @objcfast_selector_key(
// CHECK: load volatile ptr, ptr @.objc_selector_init_
// CHECK: declare ptr @objcfast_selector_key(
BOOL compare(SEL selector) { return selector == @selector(init); }
