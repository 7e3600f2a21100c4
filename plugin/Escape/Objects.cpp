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
#include "Escape/Families.h"
#include "Escape/Tails.h"
#include "Model/Attributes.h"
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
constexpr double LeastSavedShare = 0.1, LeastShareOfTail = 0.25;
constexpr StringLiteral HasCopiedTail = "objcfast-copied-tail";
/// In bytes. Nothing else saves as much, so this comes before the fast paths in the budget.
constexpr int LargestGrowth = 800;

StringRef classOf(const CallBase &Create) {
  return Create.getFnAttr(attribute::Instance).getValueAsString();
}

SmallVector<CallBase *> creationsIn(const Family &Kin) {
  SmallVector<CallBase *> Creations;
  for (Instruction *Member : Kin.Members)
    if (CallBase *Create = asOp(Member, Op::Create))
      Creations.push_back(Create);
  return Creations;
}

/// The nearest guard that has always held before the instruction.
CallBase *guardBefore(const Instruction &I, const DominatorTree &Dominators) {
  for (const DomTreeNode *Node = Dominators.getNode(I.getParent()); Node; Node = Node->getIDom()) {
    BasicBlock *From = Node->getBlock()->getSinglePredecessor();
    CallBase *Test = From ? guardTestedBy(*From->getTerminator()) : nullptr;
    if (Test && From->getTerminator()->getSuccessor(0) == Node->getBlock())
      return Test;
  }
  return nullptr;
}

class ObjectRemover {
public:
  ObjectRemover(Module &M, FunctionAnalysisManager &Analyses) : Analyses(Analyses), Methods(M) {}

  void run(Function &F) {
    bool HasSettled = false;
    for (CallBase *Test : callsTo(F, {Op::Guard}))
      HasSettled |= settleGuess(*Test);
    if (removeUnreachableBlocks(F) || HasSettled)
      Analyses.invalidate(F, PreservedAnalyses::none());
    Frequencies = &Analyses.getResult<BlockFrequencyAnalysis>(F);
    const DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
    Kept.clear();
    SmallVector<Family> Chosen = findFamilies(F, Methods, [&](CallBase &Create) {
      StringRef Obstacle = classOf(Create).empty() || !guardBefore(Create, Dominators)
                               ? "its class is not known for sure"
                               : shapeFor(Create).Obstacle;
      if (!Obstacle.empty())
        Kept.emplace_back(&Create, Obstacle);
      return Obstacle.empty() ? &shapeFor(Create) : nullptr;
    });
    if (copyTails(Chosen))
      return Analyses.invalidate(F, PreservedAnalyses::none());
    erase_if(Chosen, [&](const Family &Kin) { return !isWorthRemoving(Kin); });
    MapVector<CallBase *, Guard> Widened;
    for (const Family &Kin : Chosen) {
      for (CallBase *Create : creationsIn(Kin)) {
        CallBase *Test = guardBefore(*Create, Dominators);
        Guard &Content = Widened.insert({Test, Guard::read(*Test)}).first->second;
        Content.add(Kin.Form->Sizes);
        Content.add(Kin.Form->Dealloc);
        ++NumRemoved;
      }
    }
    for (auto &[Test, Content] : Widened)
      Content.replace(*Test);
    for (const Family &Kin : Chosen)
      VirtualObject::remove(Kin, Methods);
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

  /// Once for each creation, which bounds the growth.
  bool copyTails(ArrayRef<Family> Families) {
    SmallVector<std::pair<const Family *, BasicBlock *>> Wanted;
    for (const Family &Kin : Families) {
      auto &Create = cast<CallBase>(*Kin.Members.front());
      if (Kin.Members.size() > 1 || Create.hasFnAttr(HasCopiedTail))
        continue;
      const VirtualObject Object(Create, Kin, Methods);
      const auto *Forced = find_if(Object.life().Births, [&](const Life::Birth &Each) {
        return Each.Successor >= 0 && frequencyOf(*Frequencies, *Each.Before, Each.Successor) >
                                          LeastShareOfTail * frequencyOf(*Frequencies, Create);
      });
      if (Forced != Object.life().Births.end())
        Wanted.emplace_back(&Kin, Forced->Before->getSuccessor(Forced->Successor));
    }
    return count_if(Wanted, [&](const auto &Each) {
      auto &Create = cast<CallBase>(*Each.first->Members.front());
      Create.addFnAttr(Attribute::get(Create.getContext(), HasCopiedTail));
      return copyTail(*Each.first, *Each.second, Methods);
    });
  }

  bool isWorthRemoving(const Family &Kin) {
    double Asked = 0, Saved = 0, Likeliest = 0;
    int Growth = 0;
    std::string Escape = "it is never released";
    for (Instruction *Member : Kin.Members) {
      const VirtualObject Object(*Member, Kin, Methods);
      Growth += Object.growth();
      Asked += isa<PHINode>(Member) ? 0 : frequencyOf(*Frequencies, *Member);
      for (const CallBase *Death : Object.life().Deaths)
        Saved += frequencyOf(*Frequencies, *Death);
      for (const Life::Birth &Each : Object.life().Births)
        if (double Here = frequencyOf(*Frequencies, *Each.Before, Each.Successor); Here > Likeliest)
          std::tie(Likeliest, Escape) = std::pair(Here, "it escapes" + atLineOf(*Each.Before));
    }
    bool Pays = Saved > LeastSavedShare * Asked;
    bool Fits = Pays && Growth <= LargestGrowth * static_cast<int>(Kin.Members.size());
    for (CallBase *Create : creationsIn(Kin)) {
      if (!Fits)
        Kept.emplace_back(Create,
                          Pays ? "it would have to be made at too many side exits" : Escape);
      else if (!Create->hasFnAttr(attribute::Delayed))
        remarkAllocationRemoved(*Create, classOf(*Create),
                                Likeliest >= ColdShare * Asked ? Escape : "");
    }
    return Fits;
  }

  FunctionAnalysisManager &Analyses;
  MethodTable Methods;
  StringMap<Shape> Shapes;
  // Of the present function.
  SmallVector<std::pair<CallBase *, std::string>> Kept;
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
