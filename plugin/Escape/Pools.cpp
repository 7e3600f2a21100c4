// Pushes an autorelease pool only on the paths where something could be put into it.
//
//   %pool = push                          br %ok, %fast, %exit
//   br %ok, %fast, %exit                fast:
// fast:                                 exit:
//   pop %pool                   =>        %pool = push
// exit:                                   call @unknown()
//   call @unknown()                       pop %pool
//   pop %pool
#include "Escape/Life.h"
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Heat.h"
#include "Model/Operations.h"
#include "Model/Remarks.h"
#include "Pipeline/Passes.h"

#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Each exit gets a push of its own, which is not worth it for less.
constexpr double LeastUnpushedShare = 0.5;

/// A -retain may be overridden, and pools must be pushed in their order.
bool needsPool(const Instruction &I) {
  return (isa<CallBase>(I) && runsUnknownCode(I)) ||
         is_contained({Op::Retain, Op::RetainUnlessHeld, Op::PushPool}, opOf(I));
}

Subject usesOf(CallBase &Push) {
  Subject Pool(Push, needsPool);
  for (Use &Each : Push.uses()) {
    Pool.Uses.push_back(&Each);
    if (auto *User = cast<Instruction>(Each.getUser()); !isa<PHINode>(User))
      Pool.Roles[User] = opOf(*User) == Op::PopPool ? Role::Releases : Role::Escapes;
  }
  return Pool;
}

bool isWorthDelaying(CallBase &Push, const BlockFrequencyInfo &Frequencies) {
  double Saved = 0;
  for (const Life::Event &Pop : follow(usesOf(Push)).Deaths)
    Saved += frequencyOf(Frequencies, *Pop.At);
  return Saved > LeastUnpushedShare * frequencyOf(Frequencies, Push);
}

void delay(CallBase &Push) {
  while (splitEdges(follow(usesOf(Push))))
    ;
  const Subject Pool = usesOf(Push);
  const Life Found = follow(Pool);
  AllocaInst *Born = newLocal(*Push.getFunction(), Push.getType());
  for (const Life::Event &Each : Found.Births) {
    IRBuilder<> Builder(Each.At);
    Builder.CreateStore(Builder.Insert(Push.clone()), Born);
  }
  useWhatIsBorn(Pool, Found, *Born);
  for (const Life::Event &Pop : Found.Deaths)
    eraseCall(*cast<CallBase>(Pop.At));
  Push.eraseFromParent();
}

} // namespace

PreservedAnalyses RemovePoolsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (!F.hasFnAttribute(attribute::HasGuards) || callsTo(F, {Op::PushPool}).empty())
    return PreservedAnalyses::all();
  if (removeUnreachableBlocks(F))
    Analyses.invalidate(F, PreservedAnalyses::none());
  SmallVector<CallBase *> Pushes = callsTo(F, {Op::PushPool});
  erase_if(Pushes, [&](CallBase *Push) {
    return !isWorthDelaying(*Push, Analyses.getResult<BlockFrequencyAnalysis>(F));
  });
  for (CallBase *Push : Pushes) {
    remarkDone(*Push, "PoolRemoved", "this pool is not pushed while nothing can be put into it");
    delay(*Push);
  }
  return PreservedAnalyses::none();
}

} // namespace objcfast
