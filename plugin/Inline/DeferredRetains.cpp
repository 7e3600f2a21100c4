#include "Inline/DeferredRetains.h"

#include "Inline/FastPaths.h"
#include "Inline/ReferencePaths.h"
#include "Inline/Remarks.h"
#include "Inline/Requests.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned MostPayments = 8, WeightScale = 2048;
/// A debt is worth having if at most this share of it is ever paid.
constexpr double MostPaidShare = 0.4;
/// How many calls are assumed to say that they hold their arguments.
constexpr double BorrowedShare = 0.9;

/// Whether an object could lose a reference during this: by code that it runs, or by another thread
/// with which it synchronises.
bool mayFree(const Instruction &I) {
  if (isa<ReturnInst, ResumeInst>(I))
    return true;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call) {
    const auto *Load = dyn_cast<LoadInst>(&I);
    const auto *Store = dyn_cast<StoreInst>(&I);
    bool IsPlain = (Load && Load->isUnordered()) || (Store && Store->isUnordered());
    return (I.isAtomic() || I.isVolatile()) && !IsPlain && !FastPaths::isInlined(I);
  }
  switch (Call->getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
    return Call->hasOperandBundles() || !Call->hasFnAttr(Attribute::NoSync) ||
           !Call->hasFnAttr(Attribute::NoFree) || !Call->doesNotThrow();
  case Intrinsic::objc_retain:
  case Intrinsic::objc_clang_arc_use:
  case Intrinsic::objc_clang_arc_noop_use:
    return false;
  default:
    return Call->getCalledFunction()->getName().starts_with("llvm.objc.");
  }
}

/// The instructions that need an object to be alive.
class Liveness {
public:
  explicit Liveness(Value *Object) : Object(Object) {
    SmallVector<const Value *> Work{Object};
    // A phi's inputs are the same object under other names.
    if (const auto *Phi = dyn_cast<PHINode>(Object))
      for (const Value *Input : Phi->incoming_values())
        if (!isa<Constant>(Input))
          Work.push_back(Input);
    while (!Work.empty() && Users.size() < LongestWalk) {
      const Value *Derived = Work.pop_back_val();
      for (const User *Each : Derived->users()) {
        const auto *I = cast<Instruction>(Each);
        const auto *Store = dyn_cast<StoreInst>(I);
        IsStored |= Store && Store->getValueOperand() == Derived;
        if (Users.insert(I).second && dependsOnObject(*I))
          Work.push_back(I);
      }
    }
    IsUnknown = !Work.empty();
  }

  /// Whether the only thing left to do with the object from here on is a release that ARC allows to
  /// come early. If so, it may die in `From`.
  bool isDeadAt(Instruction &From) const {
    // Through memory, any call but a release may still use it.
    auto MayUse = [&](const Instruction &I) {
      return Users.contains(&I) ||
             (IsStored && mayFree(I) && !isIntrinsic(I, Intrinsic::objc_release));
    };
    return !IsUnknown && walkFrom(&From, [&](Instruction &I) {
      if (isReleaseOf(I, Object))
        return I.hasMetadata("clang.imprecise_release") ? Step::Stop : Step::Fail;
      return MayUse(I) || &I == Object || isa<ReturnInst, ResumeInst>(I) ? Step::Fail
                                                                         : Step::Continue;
    });
  }

private:
  /// A pointer that was read from the object may be to something that dies with it, unless it has a
  /// retain of its own.
  static bool dependsOnObject(const Instruction &I) {
    if (isa<GetElementPtrInst, CastInst, PHINode, SelectInst, InsertValueInst, InsertElementInst>(
            I))
      return true;
    if (!I.getType()->isPointerTy() || FastPaths::isInlined(I))
      return false;
    if (const auto *Call = dyn_cast<CallBase>(&I))
      return !Call->hasOperandBundles();
    return none_of(I.users(),
                   [](const User *Each) { return isIntrinsic(*Each, Intrinsic::objc_retain); });
  }

  Value *Object;
  SmallPtrSet<const Instruction *, 16> Users;
  bool IsStored = false, IsUnknown = false;
};

/// One retain, and what would take its place.
struct Debt {
  IntrinsicInst *Retain;
  Value *Object; ///< What is released: the retain's operand, or the phi that it flows into.
  SmallSetVector<Instruction *, 4> Payments, Releases;
  /// Where the debt arises: at the retain, and wherever nil flows into the phi, which costs nothing
  /// to pay and saves releasing it.
  SmallVector<Instruction *, 2> Origins;
  double Owed = 0, Paid = 0;   ///< How often.
  bool OnlyIfBorrowed = false; ///< Otherwise the retain is made as before.
};

class RetainDeferrer {
public:
  explicit RetainDeferrer(Function &F) : F(F), Dominators(F) {
    LoopInfo Loops(Dominators);
    BranchProbabilityInfo Probabilities(F, Loops);
    BlockFrequencyInfo Frequencies(F, Probabilities, Loops);
    for (Instruction &I : instructions(F))
      if (mayFree(I) || I.isTerminator() || isIntrinsic(I, Intrinsic::objc_retain))
        Frequency[&I] = static_cast<double>(Frequencies.getBlockFreq(I.getParent()).getFrequency());
  }

  Deferral run(ArrayRef<IntrinsicInst *> Retains, bool MayBorrow) {
    SmallVector<IntrinsicInst *> Outer;
    for (IntrinsicInst *Retain : Retains) {
      if (std::optional<Debt> Found = planNested(*Retain))
        apply(*Found);
      else
        Outer.push_back(Retain);
    }
    bool Borrows = false;
    for (IntrinsicInst *Retain : Outer) {
      std::optional<Debt> Found = plan(*Retain);
      if (!Found && MayBorrow)
        Found = planBorrowed(*Retain);
      if (Found) {
        apply(*Found);
        Borrows |= Found->OnlyIfBorrowed;
      }
    }
    PromoteMemToReg(Flags, Dominators);
    return {!Flags.empty(), Borrows};
  }

private:
  /// The phi that takes over a retained value at the end of its block, as after a guarded getter.
  static PHINode *receivingPhi(IntrinsicInst &Retain) {
    BasicBlock *Next = Retain.getParent()->getSingleSuccessor();
    if (!Next || any_of(make_range(Retain.getIterator(), Retain.getParent()->end()), mayFree))
      return nullptr;
    for (PHINode &Phi : Next->phis())
      if (Phi.getIncomingValueForBlock(Retain.getParent()) == Retain.getArgOperand(0))
        return &Phi;
    return nullptr;
  }

  /// Collects the next release of the object on every path. Fails if a path has none, or if it may
  /// gain a reference first.
  static bool findNextReleases(Instruction &After, Value *Object,
                               SmallSetVector<Instruction *, 4> &Releases) {
    return walkFrom(After.getNextNode(), [&](Instruction &I) {
      if (&I == &After || &I == Object || isa<ReturnInst, ResumeInst>(I) || isRetainOf(I, Object))
        return Step::Fail;
      if (!isReleaseOf(I, Object))
        return Step::Continue;
      Releases.insert(&I);
      return Step::Stop;
    });
  }

  /// If the function has another reference before the retain and two releases follow, it holds that
  /// one all the while, and the debt is never paid.
  std::optional<Debt> planNested(IntrinsicInst &Retain) {
    Debt Plan{&Retain, Retain.getArgOperand(0), {}, {}, {&Retain}, Frequency.lookup(&Retain)};
    SmallSetVector<Instruction *, 4> Later;
    bool IsNested = !isa<Constant>(Plan.Object) && countReleases(Plan.Object) > 1 &&
                    findNextReleases(Retain, Plan.Object, Plan.Releases) &&
                    !Plan.Releases.empty() && all_of(Plan.Releases, [&](Instruction *Release) {
                      Later.clear();
                      return findNextReleases(*Release, Plan.Object, Later) && !Later.empty();
                    });
    return IsNested && isAcquiredBefore(Retain, Plan.Object) ? std::optional(Plan) : std::nullopt;
  }

  /// A method's argument needs no retain if the caller says that it holds one.
  std::optional<Debt> planBorrowed(IntrinsicInst &Retain) {
    auto *Parameter = dyn_cast<Argument>(Retain.getArgOperand(0));
    if (!Parameter || Parameter->getArgNo() <= commandOf(F)->getArgNo())
      return std::nullopt;
    Debt Plan{&Retain, Parameter, {}, {}, {&Retain}, BorrowedShare * Frequency.lookup(&Retain),
              0,       true};
    bool IsAlwaysReleased = walkFrom(Retain.getNextNode(), [&](Instruction &I) {
      if (isReleaseOf(I, Parameter)) {
        Plan.Releases.insert(&I);
        return Step::Stop;
      }
      return &I == &Retain || isa<ReturnInst>(I) ? Step::Fail : Step::Continue;
    });
    return IsAlwaysReleased && !Plan.Releases.empty() ? std::optional(Plan) : std::nullopt;
  }

  static size_t countReleases(const Value *Object) {
    return count_if(Object->users(), [&](const User *Each) {
      return isReleaseOf(*cast<Instruction>(Each), Object);
    });
  }

  std::optional<Debt> plan(IntrinsicInst &Retain) {
    PHINode *Phi = receivingPhi(Retain);
    Debt Plan{&Retain, Phi ? Phi : Retain.getArgOperand(0), {}, {}, {&Retain}};
    if (isa<Constant>(Plan.Object) || countReleases(Plan.Object) == 0)
      return std::nullopt;
    Liveness Life(Plan.Object);
    for (unsigned Index = 0; Phi && Index < Phi->getNumIncomingValues(); ++Index)
      if (isa<ConstantPointerNull>(Phi->getIncomingValue(Index)) &&
          Phi->getIncomingBlock(Index)->getSingleSuccessor())
        Plan.Origins.push_back(Phi->getIncomingBlock(Index)->getTerminator());
    for (const Instruction *Origin : Plan.Origins)
      Plan.Owed += Frequency.lookup(Origin);
    bool IsWhole = walkFrom(
        Phi ? &*Phi->getParent()->getFirstNonPHIIt() : Retain.getNextNode(), [&](Instruction &I) {
          if (&I == &Retain || &I == Plan.Object)
            return Step::Fail;
          if (isReleaseOf(I, Plan.Object)) {
            Plan.Releases.insert(&I);
            return Step::Stop;
          }
          if (!mayFree(I) || Life.isDeadAt(I))
            return Step::Continue;
          if (Plan.Payments.insert(&I))
            Plan.Paid += Frequency.lookup(&I);
          return Plan.Payments.size() <= MostPayments && Dominators.dominates(Plan.Object, &I)
                     ? Step::Stop
                     : Step::Fail;
        });
    if (!IsWhole || Plan.Releases.empty() || Plan.Paid > MostPaidShare * Plan.Owed)
      return std::nullopt;
    return Plan;
  }

  /// Splits the block so that `At` is preceded by a conditional block, and returns that block's
  /// end.
  Instruction *insertIf(Value *Condition, Instruction *At, std::optional<double> Share = {}) {
    auto Weight = static_cast<uint32_t>(Share.value_or(0) * WeightScale);
    MDNode *Weights =
        Share ? MDBuilder(F.getContext()).createBranchWeights(Weight, WeightScale + 1 - Weight)
              : nullptr;
    DomTreeUpdater Updater(Dominators, DomTreeUpdater::UpdateStrategy::Eager);
    return SplitBlockAndInsertIfThen(Condition, At, /*Unreachable=*/false, Weights, &Updater);
  }

  void apply(const Debt &Plan) {
    remarkDone(*Plan.Retain, "RetainRemoved",
               Plan.OnlyIfBorrowed ? "an argument is not retained when its caller holds it"
                                   : "removed a retain and its release from the usual path");
    IRBuilder<> Builder(&F.getEntryBlock().front());
    AllocaInst *IsOwed =
        Flags.emplace_back(Builder.CreateAlloca(Builder.getInt1Ty(), nullptr, "owed"));
    Builder.CreateStore(Builder.getFalse(), IsOwed);
    auto Settle = [&](Instruction *At) {
      Builder.SetInsertPoint(At);
      Value *WasOwed = Builder.CreateLoad(Builder.getInt1Ty(), IsOwed);
      Builder.CreateStore(Builder.getFalse(), IsOwed);
      return WasOwed;
    };
    for (Instruction *At : Plan.Payments) {
      Builder.SetInsertPoint(insertIf(Settle(At), At));
      Builder.Insert(Plan.Retain->clone())->setOperand(0, Plan.Object);
    }
    double Released = 1;
    for (const Instruction *Release : Plan.Releases)
      Released += Frequency.lookup(Release);
    double StillMade = std::clamp(1 - (Plan.Owed - Plan.Paid) / Released, 1.0 / WeightScale, 1.0);
    for (Instruction *Release : Plan.Releases) {
      Instruction *End = insertIf(Builder.CreateNot(Settle(Release)), Release, StillMade);
      Release->moveBefore(*End->getParent(), End->getIterator());
      Frequency[Release] *= StillMade;
    }
    if (Plan.OnlyIfBorrowed) {
      Builder.SetInsertPoint(Plan.Retain);
      Value *IsBorrowed = emitRequestTest(Builder, REQUEST_BORROWED_ARGUMENTS);
      Builder.CreateStore(IsBorrowed, IsOwed);
      Instruction *End = insertIf(Builder.CreateNot(IsBorrowed), Plan.Retain, 1 - BorrowedShare);
      Plan.Retain->moveBefore(*End->getParent(), End->getIterator());
      return;
    }
    for (Instruction *Origin : Plan.Origins) {
      Builder.SetInsertPoint(Origin);
      Builder.CreateStore(Builder.getTrue(), IsOwed);
    }
    Frequency.erase(Plan.Retain);
    Plan.Retain->eraseFromParent();
  }

  Function &F;
  DominatorTree Dominators;
  DenseMap<const Instruction *, double> Frequency;
  SmallVector<AllocaInst *> Flags;
};

} // namespace

Deferral deferRetains(Function &F, bool MayBorrow) {
  SmallVector<IntrinsicInst *> Retains;
  for (Instruction &I : instructions(F))
    if (isIntrinsic(I, Intrinsic::objc_retain))
      Retains.push_back(cast<IntrinsicInst>(&I));
  return Retains.empty() ? Deferral() : RetainDeferrer(F).run(Retains, MayBorrow);
}

} // namespace objcfast
