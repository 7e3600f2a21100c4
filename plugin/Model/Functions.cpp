#include "Model/Functions.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace objcfast {

bool mayRestructure(const Function &F) {
  // A coroutine may resume on another thread, and setjmp returns along no edge of the graph.
  if (!mayOptimize(F) || F.isPresplitCoroutine() || F.callsFunctionThatReturnsTwice())
    return false;
  return none_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return isa<IndirectBrInst, CallBrInst>(I) || I.getType()->isTokenTy() ||
           (Call && (Call->cannotDuplicate() || Call->isConvergent() || Call->isMustTailCall()));
  });
}

} // namespace objcfast
