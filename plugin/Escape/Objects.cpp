// Keeps a new object's ivars as plain values, and allocates it only on the paths where it escapes.
//
//   %v = create Vector                      br %ok, %fast, %exit
//   store %x, %v.x                        fast:
//   br %ok, %fast, %exit                    ret %x
// fast:                           =>      exit:
//   %a = load %v.x                          %v = create Vector
//   release %v                              store %x, %v.x
//   ret %a                                  call @objc_msgSend(%v, ...)
// exit:
//   call @objc_msgSend(%v, ...)
//
// A store of an object is an escape. So one that is held by another goes in a later round, once the
// holder's ivars have become values.
#include "Escape/VirtualObject.h"
#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Model/Heat.h"
#include "Model/Remarks.h"
#include "Pipeline/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Transforms/Utils/Local.h"

#define DEBUG_TYPE "objcfast-escape"
STATISTIC(NumRemoved, "Allocations removed from a path");

using namespace llvm;

namespace objcfast {
namespace {

/// Of the objects that a place asks for: the share that must go unallocated.
constexpr double LeastSavedShare = 0.1;

StringRef classOf(const CallBase &Create) {
  return Create.getFnAttr(attribute::Instance).getValueAsString();
}

/// The nearest guard that has always held before the instruction.
CallBase *guardBefore(const Instruction &I, const DominatorTree &Dominators) {
  for (const DomTreeNode *Node = Dominators.getNode(I.getParent()); Node; Node = Node->getIDom()) {
    BasicBlock *From = Node->getBlock()->getSinglePredecessor();
    auto *Branch = From ? dyn_cast<BranchInst>(From->getTerminator()) : nullptr;
    CallBase *Test =
        Branch && Branch->isConditional() ? asOp(Branch->getCondition(), Op::Guard) : nullptr;
    if (Test && Branch->getSuccessor(0) == Node->getBlock())
      return Test;
  }
  return nullptr;
}

class ObjectRemover {
public:
  ObjectRemover(Module &M, FunctionAnalysisManager &Analyses)
      : Analyses(Analyses), Methods(M), Room(M, 1) {}

  void run(Function &F) {
    bool HasSettled = false;
    for (CallBase *Test : callsTo(F, {Op::Guard}))
      HasSettled |= settleGuess(*Test);
    if (removeUnreachableBlocks(F) || HasSettled)
      Analyses.invalidate(F, PreservedAnalyses::none());
    Frequencies = &Analyses.getResult<BlockFrequencyAnalysis>(F);
    SmallVector<CallBase *> Chosen;
    SmallVector<std::pair<CallBase *, std::string>> Kept;
    MapVector<CallBase *, Guard> Widened;
    for (CallBase *Create : callsTo(F, {Op::Create})) {
      CallBase *Test = guardBefore(*Create, Analyses.getResult<DominatorTreeAnalysis>(F));
      if (std::string Reason = Test ? reasonToKeep(*Create) : "no guard vouches for its class";
          !Reason.empty()) {
        Kept.emplace_back(Create, Reason);
        continue;
      }
      Chosen.push_back(Create);
      Guard &Content = Widened.insert({Test, Guard::read(*Test)}).first->second;
      Content.add(shapeFor(*Create).Sizes);
      Content.add(shapeFor(*Create).Dealloc);
    }
    for (auto &[Test, Content] : Widened)
      Content.replace(*Test);
    for (CallBase *Create : Chosen)
      VirtualObject(*Create, shapeFor(*Create), Methods).remove();
    NumRemoved += Chosen.size();
    if (!Chosen.empty() || HasSettled)
      return Analyses.invalidate(F, PreservedAnalyses::none());
    F.removeFnAttr(attribute::MayLoseObjects);
    for (auto &[Create, Reason] : Kept)
      if (!Create->hasFnAttr(attribute::Delayed))
        remarkAllocationKept(*Create, classOf(*Create), Reason);
  }

private:
  /// Of several guesses for a new object, one is right. A guard may always be made to fail.
  bool settleGuess(CallBase &Test) const {
    const CallBase *Create = asOp(Test.getArgOperand(0), Op::Create);
    if (!Create || classOf(*Create).empty() || !Test.hasFnAttr(attribute::Uncertain))
      return false;
    Test.removeFnAttr(attribute::Uncertain);
    if (any_of(Guard::read(Test).Expected, [&](const Expectation &Each) {
          if (Each.Kind != EXPECT_METHOD || Each.Subject)
            return false;
          const Method *Found =
              Methods.resolve({classOf(*Create), false}, selectorName(Each.Selector));
          return Found && Found->Body != Each.Value;
        })) {
      Test.replaceAllUsesWith(ConstantInt::getFalse(Test.getContext()));
      Test.eraseFromParent();
    }
    return true;
  }

  const Shape &shapeFor(const CallBase &Create) {
    auto [Entry, IsNew] = Shapes.try_emplace(classOf(Create));
    return IsNew ? Entry->second = shapeOf(classOf(Create), Methods) : Entry->second;
  }

  /// Empty if the object is to go.
  std::string reasonToKeep(CallBase &Create) {
    if (classOf(Create).empty())
      return "its class is not known for sure";
    if (StringRef Obstacle = shapeFor(Create).Obstacle; !Obstacle.empty())
      return Obstacle.str();
    const VirtualObject Object(Create, shapeFor(Create), Methods);
    double Saved = 0, Likeliest = 0;
    std::string Escape;
    for (const CallBase *Death : Object.life().Deaths)
      Saved += frequencyOf(*Frequencies, *Death);
    for (const Life::Birth &Each : Object.life().Births)
      if (double Here = frequencyOf(*Frequencies, *Each.Before, Each.Successor); Here > Likeliest)
        std::tie(Likeliest, Escape) = std::pair(Here, "it escapes" + atLineOf(*Each.Before));
    double Asked = frequencyOf(*Frequencies, Create);
    if (Saved <= LeastSavedShare * Asked)
      return Escape.empty() ? "it is never released" : Escape;
    if (!Room.spend(*Create.getFunction(), Object.growth()))
      return OverBudget.str();
    if (!Create.hasFnAttr(attribute::Delayed))
      remarkAllocationRemoved(Create, classOf(Create),
                              Likeliest >= ColdShare * Asked ? Escape : "");
    return "";
  }

  FunctionAnalysisManager &Analyses;
  MethodTable Methods;
  Budget Room;
  StringMap<Shape> Shapes;
  const BlockFrequencyInfo *Frequencies = nullptr;
};

} // namespace

PreservedAnalyses RemoveObjectsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  std::optional<ObjectRemover> Remover;
  for (Function &F : M) {
    if (!F.hasFnAttribute(attribute::MayLoseObjects))
      continue;
    if (!Remover)
      Remover.emplace(M, functionAnalyses(M, Analyses));
    Remover->run(F);
  }
  return preservedUnless(Remover.has_value());
}

} // namespace objcfast
