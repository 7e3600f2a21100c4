// With optimisation, the optimiser's decision follows the rewrite, and its code is shown.
// RUN: objcfast-explain --ir %s -O2 | FileCheck %s
#include "../Inputs/Root.h"

// CHECK: optimised.m:[[@LINE+8]]: use([object class]);
// CHECK-NEXT: column 9: 'class' rewritten to objc_opt_class
// CHECK-NEXT: column 9: inlined the fast path of objc_opt_class
// CHECK-NEXT: before | after
// CHECK: @objc_msgSend({{.*}} |
// CHECK: | {{.*}} load atomic
void classes(id object) {
  for (;;)
    use([object class]);
}
