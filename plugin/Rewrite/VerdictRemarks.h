// Reports the rewrite stage's verdicts as LLVM optimisation remarks.
//
// Only a pass can write to the optimisation record, so verdicts wait until there is IR. That also
// confines remarks to code that is emitted, and names the function that each belongs to.

#pragma once

#include "Rewrite/Findings.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace objcfast {

/// Must run on the module as the front end left it.
void emitRemarks(llvm::Module &M, llvm::ArrayRef<Verdict> Verdicts);

} // namespace objcfast
