#include "Inline/Heat.h"

#include "Inline/FastPaths.h"
#include "Inline/MethodNotes.h"
#include "Inline/Send.h"
#include "OptOut.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr double RunsOnce = 1.0 / 64, Hottest = 1e9;
/// Comparators and enumerators run many times, and other callbacks at least once.
constexpr double CallsOfACallback = 8;
constexpr int SlowPathShuffle = 10;
constexpr unsigned PropagationRounds = 5, MostCalleesOfASend = 8;

struct Edge {
  const Function *Caller, *Callee;
  double PerEntry;
};

/// What other files are assumed to contribute.
double outsideHeat(const Function &F, const MethodTable &Methods) {
  const Method *AsMethod = Methods.withBody(F);
  if (!AsMethod) {
    if (F.getName() == "main")
      return RunsOnce;
    return F.hasLocalLinkage() && !F.hasAddressTaken() ? 0 : 1;
  }
  StringRef Name = selectorName(AsMethod->Selector);
  if (Name == "load" || Name == "initialize")
    return RunsOnce;
  return matchAccessor(F) ? AccessorHeat : 1;
}

bool isDestructor(const Method &Each) {
  StringRef Name = selectorName(Each.Selector);
  return Name == "dealloc" || Name == ".cxx_destruct";
}

/// The body of a block that the instruction makes or passes on, or a function that it does.
const Function *callbackMadeBy(const Instruction &I) {
  constexpr unsigned BlockBodyField = 3;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call && !isa<StoreInst>(I))
    return nullptr;
  for (const Value *Operand : Call ? Call->args() : I.operands()) {
    if (const auto *Literal = dyn_cast<GlobalVariable>(Operand);
        Literal && Literal->hasInitializer() && Literal->getName().starts_with("__block_literal"))
      Operand = Literal->getInitializer()->getAggregateElement(BlockBodyField);
    if (const auto *Body = dyn_cast_or_null<Function>(Operand); Body && !Body->isDeclaration())
      return Body;
  }
  return nullptr;
}

bool isAllocation(const CallBase &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  return Name.starts_with("objc_alloc") || Name == "objc_opt_new";
}

} // namespace

bool mayOptimize(const Function &F) {
  // A sanitizer must see the runtime's calls, and would report on the fast paths' loads.
  for (Attribute::AttrKind Kind :
       {Attribute::OptimizeNone, Attribute::OptimizeForSize, Attribute::MinSize, Attribute::Naked,
        Attribute::SanitizeAddress, Attribute::SanitizeHWAddress, Attribute::SanitizeThread,
        Attribute::SanitizeMemory})
    if (F.hasFnAttribute(Kind))
      return false;
  return !F.isDeclarationForLinker() && !F.hasFnAttribute(OptOutName);
}

bool reportsFailure(CallBase &Call) {
  std::optional<Send> Sent = Send::match(Call);
  if (!Sent)
    return runtimeFunctionOf(Call) == "objc_enumerationMutation";
  StringRef Name = Sent->name();
  return Name == "raise" || Name.starts_with("raise:format:") ||
         Name.starts_with("handleFailureIn") || Name == "doesNotRecognizeSelector:";
}

int estimateSize(const Instruction &I) {
  if (isa<GetElementPtrInst, CastInst, AllocaInst, UnreachableInst>(I) || I.isDebugOrPseudoInst() ||
      I.isLifetimeStartOrEnd())
    return 0;
  int Size = 0;
  const auto *Call = dyn_cast<CallBase>(&I);
  for (const Value *Operand : Call ? Call->args() : I.operands())
    Size += isa<GlobalValue>(Operand) ? 4 : 0;
  if (!Call)
    return Size + (isa<PHINode>(I) ? 1 : isa<BranchInst>(I) && I.getNumOperands() == 1 ? 2 : 4);
  if (Call->getIntrinsicID() == Intrinsic::objc_clang_arc_noop_use ||
      Call->getIntrinsicID() == Intrinsic::objc_clang_arc_use)
    return 0;
  // Around a call on a slow path, values are shuffled out of the registers that it would change.
  if (Call->getCalledOperand()->getName().starts_with(ENTRY_NAME(site_)))
    Size += SlowPathShuffle;
  return Size + 5 + 3 * static_cast<int>(Call->arg_size()) + (Call->use_empty() ? 0 : 3) +
         (Call->hasOperandBundles() ? 8 : 0);
}

int estimateSize(const Function &F) {
  int Size = 0;
  for (const Instruction &I : instructions(F))
    Size += estimateSize(I);
  return Size;
}

Heat::Heat(Module &M, const MethodTable &Methods, FunctionAnalysisManager &Analyses) {
  SmallVector<Edge> Edges;
  DenseMap<const Function *, double> Outside;
  for (Function &F : M) {
    if (!mayOptimize(F))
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
}

} // namespace objcfast
