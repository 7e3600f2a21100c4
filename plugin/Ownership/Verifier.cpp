// The passes that check the traces which other passes leave, and then remove them.
#include "Ownership/Verifier.h"

#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Pipeline/Passes.h"

#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;

namespace objcfast {

PreservedAnalyses VerifyPass::run(Function &F, FunctionAnalysisManager &) {
  for (auto *Verify : {verifyCounting, verifyGuards}) {
    if (std::optional<Violation> Found = Verify(F)) {
      std::string Message;
      raw_string_ostream(Message) << "objcfast's optimiser has made a mistake in " << F.getName()
                                  << ": " << Found->What << ", at:" << *Found->At;
      F.getContext().emitError(Message);
    }
  }
  return PreservedAnalyses::all();
}

PreservedAnalyses DropEvidencePass::run(Function &F, FunctionAnalysisManager &) {
  SmallVector<CallBase *> Traces =
      callsTo(F, {Op::SkippedRetain, Op::SkippedRelease, Op::ImpliedGuard});
  for (CallBase *Trace : Traces)
    Trace->eraseFromParent();
  return preservedUnless(!Traces.empty());
}

} // namespace objcfast
