#include "Ownership/Analysis.h"

#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Ownership/Thrift.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Keeps the time for a function in proportion to its size. An older name is simply counted.
constexpr unsigned MostNames = 32;

using Place = CountingPlan::Place;

struct Count {
  int Owned = 0, Deferred = 0;
  bool IsNil = false; ///< Then any count will do.
  /// One of the deferred retains has been made after all, if the name's flag is set.
  bool IsUnsure = false;

  [[nodiscard]] int surelyDeferred() const { return Deferred - IsUnsure; }
  [[nodiscard]] int real() const { return Owned - Deferred; }
  [[nodiscard]] bool isEmpty() const { return !Owned && !Deferred && !IsNil; }
  bool operator==(const Count &) const = default;
};

/// An edge can always get down to this: by making retains, and by forgetting references.
Count meet(Count A, Count B, bool MayStartFlag) {
  if (A.IsNil || B.IsNil)
    return A.IsNil ? B : A;
  int Owned = std::min(A.Owned, B.Owned), Sure = std::min(A.surelyDeferred(), B.surelyDeferred());
  int Most = MayStartFlag ? std::max(A.Deferred, B.Deferred) : std::min(A.Deferred, B.Deferred);
  bool IsUnsure = Sure < std::min(Most, Owned);
  return {Owned, Sure + IsUnsure, false, IsUnsure};
}

bool isOftenNil(const CallBase &Release) {
  const auto *Phi = dyn_cast<PHINode>(Release.getArgOperand(0));
  return Phi ? any_of(Phi->incoming_values(), IsaPred<ConstantPointerNull>)
             : releasesOldValue(Release);
}

using State = SmallMapVector<Value *, Count, 8>;

class Analysis {
public:
  Analysis(Function &F, const DominatorTree &Dominators, const BlockFrequencyInfo &Frequencies)
      : F(F), Dominators(Dominators), Frequencies(Frequencies), Names(F), Order(&F) {}

  CountingPlan run() {
    findOwningPhis();
    for (BasicBlock &Block : F)
      if (any_of(Block,
                 [](Instruction &I) { return opOf(I) != Op::Release && runsUnknownCode(I); }))
        NeedAllRetains.insert(&Block);
    CountingPlan Best = solve();
    for (NameSet More; !(More = judgeFlags(Best, Names, Frequencies)).empty(); Best = solve())
      Unflagged.insert(More.begin(), More.end());
    Pinned = namesToRetainAtOnce(Best, Frequencies);
    if (!Pinned.empty())
      judgeFlags(Best = solve(), Names, Frequencies);
    return Best;
  }

private:
  CountingPlan solve() {
    Plan = nullptr;
    AtStart.clear();
    AtStart[&F.getEntryBlock()];
    for (Changed = true; std::exchange(Changed, false);)
      for (BasicBlock *Block : Order)
        visit(*Block);
    CountingPlan Result;
    Plan = &Result;
    for (Argument &Parameter : F.args())
      if (Names.of(&Parameter) && none_of(Parameter.users(), IsaPred<PHINode>))
        Result.Borrowable.insert(&Parameter);
    for (BasicBlock *Block : Order)
      visit(*Block);
    return Result;
  }

  void visit(BasicBlock &Block) {
    State Now = AtStart.at(&Block);
    Overtaken.clear();
    for (Instruction &I : Block) {
      step(I, Now);
      Now.remove_if([](const auto &Each) { return Each.second.isEmpty(); });
      while (Now.size() > MostNames && !I.isTerminator()) {
        lower(Now.front().first, Now.front().second, {}, {I.getNextNode()});
        Now.erase(Now.begin());
      }
    }
    for (unsigned Index = 0; Index < Block.getTerminator()->getNumSuccessors(); ++Index)
      follow(*Block.getTerminator(), Index, Now);
  }

  void step(Instruction &I, State &Now) {
    Op Kind = opOf(I);
    if (Kind == Op::Retain)
      return defer(cast<CallBase>(I), Now);
    if (Kind == Op::Release)
      return release(cast<CallBase>(I), Now);
    if (Kind == Op::Own)
      return ownInlinedResult(I.getOperand(0), Now);
    if (!Now.empty()) {
      for (Value *Object : mayConsume(I))
        giveUp(Object, Now);
      if (isa<ReturnInst, ResumeInst>(I))
        for (auto &[Object, Held] : Now)
          lower(Object, Held, {}, {&I});
      else if (runsUnknownCode(I))
        protect(I, Now);
    }
    if (returnsOwned(I) && !I.isTerminator())
      own(&I, Now);
  }

  void own(Value *Object, State &Now) {
    if (!Names.of(Object) || Now[Object].IsNil)
      return;
    Now[Object].Owned = std::max(Now[Object].Owned, 1);
    disqualify(Object);
  }

  /// The inlined method's reference to its result may still be counted under another name.
  void ownInlinedResult(Value *Result, State &Now) {
    auto MayAlias = [&](Value *Name) {
      const auto *Phi = dyn_cast<PHINode>(Name);
      return Names.of(Name) == Names.of(Result) &&
             (isa<PHINode>(Result) || (Phi && Dominators.dominates(Result, Phi)));
    };
    if (Count Held = Now.lookup(Result); !Held.Owned && !Held.IsNil)
      for (auto &[Name, Each] : Now)
        if (Each.Owned && MayAlias(Name))
          --Each.Owned;
    own(Result, Now);
  }

  void defer(CallBase &Retain, State &Now) {
    skip(Retain, Retain);
    Value *Object = Retain.getArgOperand(0);
    if (Names.of(Object) && !Now[Object].IsNil) {
      ++Now[Object].Owned;
      ++Now[Object].Deferred;
      if (Pinned.contains(Object) && Now[Object].Owned == 1)
        lower(Object, Now[Object], {1, 0}, {&Retain});
    }
  }

  bool tryCancel(CallBase &Release, Instruction &At, State &Now) {
    Value *Object = Release.getArgOperand(0);
    Count Held = Now.lookup(Object);
    if (!isa<ConstantData>(Object) && !Held.IsNil) {
      if (!Held.surelyDeferred())
        return false;
      --Now[Object].Deferred;
      decrement(Object, Now);
    }
    skip(Release, At);
    return true;
  }

  void release(CallBase &Release, State &Now) {
    if (Overtaken.contains(&Release) || tryCancel(Release, Release, Now))
      return;
    // ARC leaves open the order in which variables that end together let go.
    for (Instruction *Next = Release.getNextNode(); Next; Next = Next->getNextNode()) {
      CallBase *Later = asOp(Next, Op::Release);
      if (!Later && (Next->mayReadOrWriteMemory() && !Next->isLifetimeStartOrEnd()))
        break;
      if (!Later)
        continue;
      if (!Later->hasMetadata("clang.imprecise_release") || isa<InvokeInst>(Later))
        break;
      if (!Overtaken.contains(Later) && Dominators.dominates(Later->getArgOperand(0), &Release) &&
          tryCancel(*Later, Release, Now))
        Overtaken.insert(Later);
    }
    Value *Object = Release.getArgOperand(0);
    const Count Held = Now.lookup(Object);
    if (Held.Owned != 1)
      disqualify(Object);
    bool MayBranch = isa<CallInst>(Release);
    if (Held.IsUnsure && MayBranch)
      Now[Object] = {Held.Owned, 0};
    else if (Held.IsUnsure)
      lower(Object, Now[Object], {Held.Owned, 0}, {&Release});
    decrement(Object, Now);
    if (!MayBranch || !(Held.IsUnsure || isOftenNil(Release)))
      return protect(Release, Now);
    if ((protectWithin(Release, Now) || Held.IsUnsure) && Plan)
      Plan->Conditional.push_back({&Release, Held.IsUnsure});
  }

  void giveUp(Value *Object, State &Now) {
    disqualify(Object);
    decrement(Object, Now);
  }

  /// If the name has no reference, the one that goes may be counted under any other of its web.
  void decrement(Value *Object, State &Now) {
    Count Held = Now.lookup(Object);
    if (!Names.of(Object) || Held.IsNil)
      return;
    if (!Held.Owned)
      disqualify(Object);
    for (auto &[Name, Each] : Now) {
      if (!Each.Owned || (Held.Owned ? Name != Object : Names.of(Name) != Names.of(Object)))
        continue;
      --Each.Owned;
      if (Name != Object)
        disqualify(Name);
    }
  }

  /// A retain may stay deferred only where a real reference covers it.
  static Count protectedFrom(Count Held) {
    int Covered = std::max(Held.Owned - 1, 0);
    return Held.Deferred <= Covered ? Held : Count{Held.Owned, Covered, Held.IsNil};
  }

  void protect(Instruction &Unknown, State &Now) {
    for (auto &[Object, Held] : Now)
      lower(Object, Held, protectedFrom(Held), {&Unknown});
    if (auto *Call = dyn_cast<CallBase>(&Unknown); Call && Plan)
      for (Use &Argument : Call->args())
        if (Count Held = Now.lookup(Argument); Held.IsNil || Held.real() > 0)
          Plan->Held.push_back(&Argument);
  }

  /// For a release that may not be made. Returns whether any retain is made only along with it.
  bool protectWithin(CallBase &Release, State &Now) {
    bool IsAny = false;
    for (auto &[Object, Held] : Now) {
      if (!Held.Deferred || Held.real() != 0 || !mayHaveFlag(Object)) {
        lower(Object, Held, protectedFrom(Held), {&Release});
        continue;
      }
      if (!Held.IsUnsure)
        setFlag(Object, {&Release}, false);
      Count Within = Held;
      lower(Object, Within, protectedFrom(Held), {&Release, Place::Within});
      setFlag(Object, {&Release, Place::Within}, true);
      IsAny = Held.IsUnsure = true;
    }
    return IsAny;
  }

  bool mayHaveFlag(const Value *Name) const { return !Unflagged.contains(Names.of(Name)); }

  void setFlag(Value *Name, Place Where, bool IsMade) {
    if (Plan)
      Plan->Flags.push_back({Name, Where, ConstantInt::getBool(F.getContext(), IsMade)});
  }

  /// `To` is unsure only if it has the same retains deferred as `From`.
  void lower(Value *Object, Count &From, Count To, Place Where) {
    int Made = From.Deferred - To.Deferred;
    assert((From.IsNil || (Made >= 0 && From.Owned >= To.Owned)) && "counts only go down");
    if (Plan && !From.IsNil) {
      for (int Each = 0; Each < Made; ++Each)
        Plan->Retains.push_back({Object, Where, From.IsUnsure && Each == 0});
      if (From.Owned != To.Owned || (Made && (Made > 1 || From.real() != 0)))
        disqualify(Object);
    }
    From = To;
  }

  /// `Name` is what the edge's successor calls the object.
  void lowerOnEdge(Value *Name, Count From, Count To, Place Edge) {
    Value *Object =
        Name->DoPHITranslation(Edge.At->getSuccessor(Edge.Successor), Edge.At->getParent());
    bool IsDeferred = From.IsNil || From.surelyDeferred() >= To.Deferred;
    if (!To.IsUnsure || IsDeferred)
      lower(Object, From, {To.Owned, To.Deferred}, Edge);
    else
      lower(Object, From, {To.Owned, From.Deferred, false, From.IsUnsure}, Edge);
    if (To.IsUnsure && !From.IsUnsure)
      setFlag(Name, Edge, !IsDeferred);
    else if (To.IsUnsure && Object != Name && Plan)
      Plan->Flags.push_back({Name, Edge, Object});
  }

  /// A guess: such a phi is released or returned, and has no retain of its own to go with that.
  void findOwningPhis() {
    auto Uses = [](const Value &Name, Op Kind) {
      return count_if(Name.users(), [=](const User *Each) { return opOf(*Each) == Kind; });
    };
    SmallVector<Value *> Work;
    for (Instruction &I : instructions(F))
      if (opOf(I) == Op::Release || (isa<ReturnInst>(I) && I.getNumOperands()))
        Work.push_back(I.getOperand(0));
    while (!Work.empty()) {
      auto *Phi = dyn_cast<PHINode>(Work.pop_back_val());
      if (Phi && (!Uses(*Phi, Op::Retain) || Uses(*Phi, Op::Release) > Uses(*Phi, Op::Retain)) &&
          OwningPhis.insert(Phi).second)
        append_range(Work, Phi->incoming_values());
    }
  }

  /// Moves counts to the phis that their names flow into. Any split is right, for along this edge
  /// both names are the same object.
  State renameFor(BasicBlock &From, BasicBlock &To, State &Now) {
    State ForPhis;
    for (bool TakesRest : {false, true}) {
      for (PHINode &Phi : To.phis()) {
        Value *Name = Names.of(&Phi) ? Phi.getIncomingValueForBlock(&From) : nullptr;
        Count Held = Now.lookup(Name);
        if (isa_and_nonnull<ConstantPointerNull>(Name) || Held.IsNil) {
          ForPhis[&Phi].IsNil = true;
        } else if (!Held.isEmpty() && (TakesRest ? !isAvailableIn(*Name, To, Dominators)
                                                 : OwningPhis.contains(&Phi))) {
          int Most = TakesRest ? std::numeric_limits<int>::max() : 1;
          Count Moved{std::min(Held.Owned, Most), std::min(Held.Deferred, Most)};
          bool TakesFlag = Held.IsUnsure && Moved.Deferred == Held.Deferred;
          Now[Name] = {Held.Owned - Moved.Owned, Held.Deferred - Moved.Deferred, false,
                       Held.IsUnsure && !TakesFlag};
          ForPhis[&Phi].IsUnsure |= TakesFlag;
          ForPhis[&Phi].Owned += Moved.Owned;
          ForPhis[&Phi].Deferred += Moved.Deferred;
        }
      }
    }
    return ForPhis;
  }

  void follow(Instruction &Branch, unsigned Index, State Now) {
    BasicBlock &From = *Branch.getParent(), &To = *Branch.getSuccessor(Index);
    const Place Edge{&Branch, static_cast<int>(Index)};
    if (returnsOwned(Branch) && Index == 0)
      own(&Branch, Now);
    if (Value *Nil = nilOnEdge(Branch, Index); Nil && Names.of(Nil))
      Now[Nil] = {0, 0, true};
    State Arriving = renameFor(From, To, Now);
    for (auto &[Name, Held] : Now) {
      if (isAvailableIn(*Name, To, Dominators))
        Arriving.insert({Name, Held});
      else
        lower(Name, Held, {}, Edge);
    }
    auto [Entry, IsFirst] = AtStart.try_emplace(&To, Arriving);
    for (auto &[Name, Agreed] : Entry->second) {
      Count Met =
          meet(Agreed, Arriving.lookup(Name), mayHaveFlag(Name) && !NeedAllRetains.contains(&To));
      Changed |= !(std::exchange(Agreed, Met) == Met);
    }
    for (auto &[Name, Held] : Arriving)
      lowerOnEdge(Name, Held, Entry->second.lookup(Name), Edge);
  }

  void skip(CallBase &Call, Instruction &Before) {
    if (Plan)
      Plan->Skipped.push_back({&Call, &Before});
  }

  void disqualify(Value *Object) {
    if (auto *Parameter = dyn_cast<Argument>(Object); Parameter && Plan)
      Plan->Borrowable.remove(Parameter);
  }

  Function &F;
  const DominatorTree &Dominators;
  const BlockFrequencyInfo &Frequencies;
  Webs Names;
  NameSet Pinned, Unflagged;
  SmallPtrSet<const BasicBlock *, 16> NeedAllRetains;
  SmallPtrSet<const PHINode *, 16> OwningPhis;
  ReversePostOrderTraversal<Function *> Order;
  DenseMap<const BasicBlock *, State> AtStart;
  SmallPtrSet<const CallBase *, 4> Overtaken; ///< In the present block.
  bool Changed = false;
  CountingPlan *Plan = nullptr; ///< Null until the states are final.
};

} // namespace

CountingPlan planCounting(Function &F, const DominatorTree &Dominators,
                          const BlockFrequencyInfo &Frequencies) {
  return Analysis(F, Dominators, Frequencies).run();
}

SmallVector<Value *, 4> mayConsume(Instruction &I) {
  SmallVector<Value *, 4> Operands;
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    const Operation *Known = operationOf(I);
    // The runtime's own functions borrow, but for those that put an object into the pool.
    bool Borrows = Known ? Known->Does != Effect::Unknown && Known->Kind != Op::HandOver
                         : externalCallee(I).starts_with("llvm.objc.") &&
                               !externalCallee(I).starts_with("llvm.objc.autorelease");
    for (Use &Argument : Call->args())
      if (!Borrows &&
          !Call->getAttributes().hasParamAttr(Argument.getOperandNo(), attribute::Borrowed))
        Operands.push_back(Argument);
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Operands.push_back(Store->getValueOperand());
  } else if (!isa<LoadInst, GetElementPtrInst, ICmpInst, PHINode>(I)) {
    append_range(Operands, I.operand_values());
  }
  erase_if(Operands, [](const Value *Each) { return !Each->getType()->isPointerTy(); });
  return Operands;
}

bool isAvailableIn(const Value &Name, const BasicBlock &Block, const DominatorTree &Dominators) {
  const auto *Definition = dyn_cast<Instruction>(&Name);
  return !Definition || Dominators.properlyDominates(Definition->getParent(), &Block);
}

bool returnsOwned(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->getAttributes().hasRetAttr(attribute::Owned);
}

} // namespace objcfast
