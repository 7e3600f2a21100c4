// Walks backwards from each implied guard, along every path, until all that it expected is tested.
#include "Model/Guard.h"
#include "Ownership/Verifier.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/CFG.h"

#include <set>

using namespace llvm;

namespace objcfast {
namespace {

/// Whether a branch can go this way, and the guard that has then held.
bool mayTake(const BasicBlock &From, const BasicBlock &To, CallBase *&Held) {
  const auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
  if (!Branch || !Branch->isConditional())
    return true;
  if (const auto *Known = dyn_cast<ConstantInt>(Branch->getCondition()))
    return Branch->getSuccessor(Known->isZero()) == &To;
  if (CallBase *Test = asOp(Branch->getCondition(), Op::Guard);
      Test && blockGuardedBy(*Test) == &To)
    Held = Test;
  return true;
}

bool covers(const Guard &Held, const Guard &Wanted) {
  return (!Wanted.Receiver || Wanted.Receiver == Held.Receiver) &&
         is_contained(Held.Expected, Wanted.Expected.front());
}

bool isNew(const Value *Receiver) { return Receiver && opOf(*Receiver) == Op::Create; }

/// What the expectation says of the class that its new receiver was made from.
Guard ofItsClass(const Guard &Open) {
  return Open.ofInstancesOf(cast<CallBase>(Open.Receiver)->getArgOperand(0));
}

/// `Wanted` has one expectation.
bool isTestedBefore(Instruction &Start, const Guard &Wanted,
                    const DenseSet<BasicBlock *> &Reachable) {
  struct Step {
    Instruction *From;
    Guard Open;
    bool IsClassTested; ///< The new receiver must then only have kept that class.
  };
  SmallVector<Step> Work{{&Start, Wanted, false}};
  std::set<std::tuple<const BasicBlock *, const Value *, bool>> Entered;
  while (!Work.empty()) {
    auto [I, Open, IsClassTested] = Work.pop_back_val();
    BasicBlock *Block = I->getParent();
    for (; I && !(IsClassTested && I == Open.Receiver); I = I->getPrevNode()) {
      if (I == Open.Receiver && isNew(I))
        Open = ofItsClass(Open);
      if (endsGuards(*I) || I == Open.Receiver)
        return false;
    }
    if (I)
      continue;
    if (Block->isEntryBlock())
      return false;
    for (BasicBlock *Before : predecessors(Block)) {
      CallBase *Held = nullptr;
      if (!Reachable.contains(Before) || !mayTake(*Before, *Block, Held) ||
          (Held && covers(Guard::read(*Held), Open)))
        continue;
      bool IsTested = IsClassTested || (Held && isNew(Open.Receiver) &&
                                        covers(Guard::read(*Held), ofItsClass(Open)));
      if (Entered.emplace(Before, Open.Receiver, IsTested).second)
        Work.push_back({Before->getTerminator(), Open, IsTested});
    }
  }
  return true;
}

DenseSet<BasicBlock *> reachableBlocks(Function &F) {
  DenseSet<BasicBlock *> Reached{&F.getEntryBlock()};
  SmallVector<BasicBlock *> Work{&F.getEntryBlock()};
  while (!Work.empty()) {
    BasicBlock *Block = Work.pop_back_val();
    CallBase *Ignored = nullptr;
    for (BasicBlock *Next : successors(Block))
      if (mayTake(*Block, *Next, Ignored) && Reached.insert(Next).second)
        Work.push_back(Next);
  }
  return Reached;
}

} // namespace

std::optional<Violation> verifyGuards(Function &F) {
  const DenseSet<BasicBlock *> Reachable = reachableBlocks(F);
  for (CallBase *Implied : callsTo(F, {Op::ImpliedGuard})) {
    const Guard Wanted = Guard::read(*Implied);
    for (const Expectation &Each : Wanted.Expected)
      if (Reachable.contains(Implied->getParent()) &&
          !isTestedBefore(*Implied, Guard::on(Implied->getArgOperand(0), Each), Reachable))
        return Violation{Implied, "no guard that still holds has tested what this one expected"};
  }
  return std::nullopt;
}

} // namespace objcfast
