// What a block literal has captured, once the block is inlined.
#pragma once

#include "llvm/IR/Instructions.h"

namespace objcfast {

/// Has the inlined code use the captured values, instead of reading them from the literal. A block
/// among them can then be inlined too.
void forwardCaptures(llvm::AllocaInst &Literal);

/// If only side exits pass the literal on, gives those a copy of it. The fast copy then keeps the
/// captures as plain values, which need not be counted or allocated.
void copyLiteralAtExits(llvm::AllocaInst &Literal);

} // namespace objcfast
