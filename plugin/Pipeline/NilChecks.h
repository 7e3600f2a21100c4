// Clang tests the receiver for nil before each send whose result is not an integer. The fast copy
// would then join a path on which no guard has held, so the optimiser does without these tests.
//
//   br (%p == nil), %zero, %send
// send:                                 =>      %w = call double @objc_msgSend(%p, width)
//   %w = call double @objc_msgSend(...)
//
// The runtime clears every result register for nil. It leaves a result in memory alone, so that is
// still cleared, but the send is then made all the same.
#pragma once

#include "llvm/IR/Function.h"

namespace objcfast {

/// For a function that is still as Clang left it.
void removeNilChecks(llvm::Function &F);

} // namespace objcfast
