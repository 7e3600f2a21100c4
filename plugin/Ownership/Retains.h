// Makes the retains that a plan has put off, with the flags and branches that they need.
//
//   br %rare, %a, %b                br %rare, %a, %b
// a:                              a:
//   call @unknown()                 retain %x
// b:                       =>       call @unknown()
//   release %x                    b:
//                                   %made = phi [true, %a], [false, ...]
//                                   if %made: release %x
#pragma once

#include "Ownership/Analysis.h"

namespace objcfast {

void makeRetains(llvm::Function &F, const CountingPlan &Plan);

} // namespace objcfast
