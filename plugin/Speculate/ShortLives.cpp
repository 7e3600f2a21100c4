#include "Speculate/ShortLives.h"

#include "Model/Attributes.h"
#include "Model/Operations.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace objcfast {
namespace {

using Instructions = SmallPtrSet<const Instruction *, 32>;
using Names = SmallSetVector<const Value *, 8>;

/// Keeps the time for a function in proportion to its size.
constexpr unsigned LongestLife = 4096;

Names namesOf(const Value &Object) {
  Names All;
  All.insert(&Object);
  for (size_t Next = 0; Next < All.size(); ++Next)
    for (const User *Each : All[Next]->users())
      if (isa<PHINode>(Each))
        All.insert(Each);
  return All;
}

class LifeFinder {
public:
  explicit LifeFinder(const SmallSetVector<BasicBlock *, 16> &Exits) : Exits(Exits) {}

  Instructions run(Function &F) {
    SmallVector<CallBase *> Objects = callsTo(F, {Op::Create});
    erase_if(Objects, [](CallBase *Each) { return !Each->hasFnAttr(attribute::Instance); });
    for (const CallBase *Each : Objects)
      New.set_union(namesOf(*Each));
    for (const CallBase *Each : Objects)
      trace(*Each);
    for (const CallBase *Pop : callsTo(F, {Op::PopPool}))
      Found.insert(Pop);
    return Found;
  }

private:
  bool letsEscape(const Use &Name) const {
    const auto *User = cast<Instruction>(Name.getUser());
    if (const auto *Store = dyn_cast<StoreInst>(User))
      return Store->getValueOperand() == Name &&
             !New.contains(getUnderlyingObject(Store->getPointerOperand()));
    return opOf(*User) == Op::Query || (opOf(*User) != Op::Release && runsUnknownCode(*User));
  }

  /// What can be reached from `Open` in one direction, by instructions that `Allows`.
  template <bool IsForward, typename Test>
  Instructions walk(SmallVector<const Instruction *> Open, Test Allows) const {
    Instructions Seen;
    while (!Open.empty() && Seen.size() < LongestLife) {
      const Instruction *I = Open.pop_back_val();
      if (!Allows(I) || Exits.contains(const_cast<BasicBlock *>(I->getParent())) ||
          !Seen.insert(I).second)
        continue;
      if (const Instruction *Next = IsForward ? I->getNextNode() : I->getPrevNode())
        Open.push_back(Next);
      else if (IsForward)
        for (const BasicBlock *To : successors(I->getParent()))
          Open.push_back(&To->front());
      else
        for (const BasicBlock *From : predecessors(I->getParent()))
          Open.push_back(From->getTerminator());
    }
    return Seen;
  }

  void trace(const Instruction &Create) {
    Instructions Ends{&Create};
    SmallVector<const Instruction *> Releases;
    for (const Value *Name : namesOf(Create)) {
      for (const Use &Each : Name->uses()) {
        const auto *User = cast<Instruction>(Each.getUser());
        if (opOf(*User) == Op::Release)
          Releases.push_back(User);
        else if (letsEscape(Each))
          Ends.insert(User);
      }
    }
    const Instructions Before =
        walk<false>(Releases, [&](const Instruction *I) { return !Ends.contains(I); });
    for (const Instruction *I : walk<true>(
             {Create.getNextNode()}, [&](const Instruction *I) { return Before.contains(I); }))
      Found.insert(I);
  }

  const SmallSetVector<BasicBlock *, 16> &Exits;
  Names New;
  Instructions Found;
};

} // namespace

Instructions findShortLives(Function &F, const SmallSetVector<BasicBlock *, 16> &Exits) {
  return LifeFinder(Exits).run(F);
}

} // namespace objcfast
