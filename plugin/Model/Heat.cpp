#include "Model/Heat.h"

#include "Model/Attributes.h"
#include "Model/Blocks.h"
#include "Model/Operations.h"
#include "Model/OptOut.h"
#include "Model/Query.h"
#include "Model/Send.h"

#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/CFG.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr double RunsOnce = 1.0 / 64, Hottest = 1e9;
/// Comparators and enumerators run many times, and other callbacks at least once.
constexpr double CallsOfACallback = 8;
constexpr double ShareNotQueried = 1.0 / 8;
/// A profile's count that is as hot as a method with no profile. What ran a few times is then cold.
constexpr double UsualCount = 4096;
constexpr unsigned PropagationRounds = 5, MostCalleesOfASend = 8;

struct Edge {
  const Function *Caller, *Callee;
  double PerEntry;
};

/// What other files are assumed to contribute.
double outsideHeat(const Function &F, const MethodTable &Methods) {
  const Method *AsMethod = Methods.withBody(F);
  if (F.isDeclarationForLinker())
    return 0;
  if (F.hasFnAttribute(attribute::IsQueryEntry))
    return 1;
  if (!AsMethod) {
    if (F.getName() == "main")
      return RunsOnce;
    return F.hasLocalLinkage() && !F.hasAddressTaken() ? 0 : 1;
  }
  StringRef Name = selectorName(AsMethod->Selector);
  if (Name == "load" || Name == "initialize")
    return RunsOnce;
  if (F.hasFnAttribute(attribute::IsAccessor))
    return AccessorHeat;
  return queryEntryOf(F) ? ShareNotQueried : 1;
}

std::optional<double> profiledHeat(const Function &F) {
  std::optional<Function::ProfileCount> Entries = F.getEntryCount();
  if (!Entries)
    return std::nullopt;
  double Heat = static_cast<double>(Entries->getCount()) / UsualCount;
  if (F.hasFnAttribute(attribute::IsAccessor) && !F.hasFnAttribute(attribute::IsQueryEntry))
    return std::min(Heat, AccessorHeat);
  return queryEntryOf(F) ? Heat * ShareNotQueried : Heat;
}

bool isDestructor(const Method &Each) {
  StringRef Name = selectorName(Each.Selector);
  return Name == "dealloc" || Name == ".cxx_destruct";
}

/// The body of a block that the instruction makes or passes on, or a function that it does.
const Function *callbackMadeBy(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call && !isa<StoreInst>(I))
    return nullptr;
  for (Value *Operand : Call ? Call->args() : I.operands()) {
    if (isa<GlobalVariable>(Operand))
      Operand = bodyOfLiteral(*Operand);
    if (const auto *Body = dyn_cast_or_null<Function>(Operand); Body && !Body->isDeclaration())
      return Body;
  }
  return nullptr;
}

} // namespace

double frequencyOf(const BlockFrequencyInfo &Frequencies, const Instruction &I, int Successor) {
  BlockFrequency Found = Frequencies.getBlockFreq(I.getParent());
  if (Successor >= 0)
    Found *= Frequencies.getBPI()->getEdgeProbability(I.getParent(), Successor);
  return static_cast<double>(Found.getFrequency());
}

double frequencyOf(const BlockFrequencyInfo &Frequencies, const BasicBlock &From,
                   const BasicBlock &To) {
  return frequencyOf(Frequencies, *From.getTerminator(),
                     static_cast<int>(GetSuccessorNumber(&From, &To)));
}

double frequencyOf(const BlockFrequencyInfo &Frequencies, const Use &Incoming) {
  const auto *Phi = cast<PHINode>(Incoming.getUser());
  return frequencyOf(Frequencies, *Phi->getIncomingBlock(Incoming), *Phi->getParent());
}

Heat::Heat(Module &M, const MethodTable &Methods, FunctionAnalysisManager &Analyses) {
  SmallVector<Edge> Edges;
  DenseMap<const Function *, double> Outside;
  for (Function &F : M) {
    if (!allowsOptimizer(F))
      continue;
    Outside[&F] = outsideHeat(F, Methods);
    const BlockFrequencyInfo *Frequencies =
        F.size() > 1 ? &Analyses.getResult<BlockFrequencyAnalysis>(F) : nullptr;
    for (BasicBlock &Block : F) {
      double Share = !Frequencies
                         ? 1
                         : static_cast<double>(Frequencies->getBlockFreq(&Block).getFrequency()) /
                               static_cast<double>(Frequencies->getEntryFreq().getFrequency());
      PerEntry[&Block] = Share;
      for (Instruction &I : Block) {
        if (const Function *Callback = callbackMadeBy(I))
          Edges.push_back({&F, Callback, Share * CallsOfACallback});
        auto *Call = dyn_cast<CallBase>(&I);
        if (!Call)
          continue;
        if (std::optional<Send> Sent = Send::match(I)) {
          ArrayRef<const Method *> Callees = Methods.named(Sent->name());
          for (const Method *Callee : Callees.take_front(MostCalleesOfASend))
            Edges.push_back({&F, Callee->Body, Share / static_cast<double>(Callees.size())});
        } else if (isAllocation(*Call)) {
          // A null callee stands for every destructor: what is allocated is also destroyed.
          Edges.push_back({&F, nullptr, Share});
        } else if (Call->getCalledFunction() && !Call->getCalledFunction()->isDeclaration()) {
          Edges.push_back({&F, Call->getCalledFunction(), Share});
        }
      }
    }
  }

  SmallVector<const Function *> Destructors;
  for (const Method &Each : Methods.all())
    if (isDestructor(Each))
      Destructors.push_back(Each.Body);
  OfFunction = Outside;
  for (unsigned Round = 0; Round < PropagationRounds; ++Round) {
    DenseMap<const Function *, double> Next = Outside;
    for (const Edge &Each : Edges)
      Next[Each.Callee] = std::min(Hottest, Next.lookup(Each.Callee) +
                                                OfFunction.lookup(Each.Caller) * Each.PerEntry);
    for (const Function *Destructor : Destructors)
      Next[Destructor] = Next.lookup(Destructor) +
                         Next.lookup(nullptr) / static_cast<double>(2 * Destructors.size());
    OfFunction = std::move(Next);
  }
  for (const Function &F : M)
    if (std::optional<double> Counted = profiledHeat(F))
      OfFunction[&F] = *Counted;
}

} // namespace objcfast
