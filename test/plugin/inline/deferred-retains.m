// A retain goes when only a slow path could free the object, and stays when the usual path could.
// RUN: %optimise -fobjc-arc -Rpass=objcfast 2>&1 > /dev/null | FileCheck %s --implicit-check-not='remark: removed a retain'
#include "Inputs/Leaf.h"

Root *global;

int only_guarded_sends(void) {
  // CHECK: [[@LINE+1]]:{{[0-9]+}}: remark: removed a retain and its release
  Root *root = global;
  return root.value + root.value;
}

int call_in_between(void) {
  Root *root = global;
  reveal();
  return root.value;
}

int lock;

int synchronises_in_between(void) {
  Root *root = global;
  __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
  return root.value;
}

void precise_lifetime(void) {
  __attribute__((objc_precise_lifetime)) Root *root = global;
  root.value = 1;
  reveal();
}
