#include "Speculate/ShortLives.h"

#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Operations.h"
#include "Speculate/Guess.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Keeps the time for a function in proportion to its size.
constexpr unsigned LongestLife = 4096;
/// In bytes, with its guards as they are before merging.
constexpr int LargestCopiedLoop = 6000;

class LifeFinder {
public:
  explicit LifeFinder(const SmallSetVector<BasicBlock *, 16> &Exits) : Exits(Exits) {}

  ShortLives run(Function &F) {
    const SmallVector<CallBase *> Objects = certainCreationsIn(F);
    New = namesOf(Objects);
    ShortLives Found;
    for (CallBase *Each : Objects) {
      const Instructions &Life = Lives.emplace_back(Each, trace(*Each)).second;
      Found.Spanned.insert(Life.begin(), Life.end());
    }
    if (!Found.Spanned.empty())
      findLoops(F, Found);
    for (const CallBase *Pop : callsTo(F, {Op::PopPool}))
      Found.Spanned.insert(Pop);
    return Found;
  }

private:
  bool letsEscape(const Use &Name) const {
    auto *User = cast<Instruction>(Name.getUser());
    if (auto *Store = dyn_cast<StoreInst>(User))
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

  Instructions trace(CallBase &Create) const {
    Instructions Ends{&Create};
    SmallVector<const Instruction *> Releases;
    for (const Value *Name : namesOf(&Create)) {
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
    return walk<true>({Create.getNextNode()},
                      [&](const Instruction *I) { return Before.contains(I); });
  }

  /// An object that escapes in the loop is real from its header on.
  bool mayStayVirtual(CallBase &Object, const Loop &Within) const {
    bool IsUsed = false;
    for (const Value *Name : namesOf(&Object)) {
      for (const Use &Each : Name->uses()) {
        auto *User = cast<Instruction>(Each.getUser());
        if (!Within.contains(User) || Exits.contains(User->getParent()))
          continue;
        if (letsEscape(Each))
          return false;
        IsUsed = true;
      }
    }
    return IsUsed;
  }

  std::optional<LoopOfShortLives> study(const Loop &Each) const {
    LoopOfShortLives Found{Each.getHeader(), {}, {}};
    bool UsesOuter = false;
    for (const auto &[Create, Life] : Lives) {
      if (!Life.contains(Each.getHeader()->getTerminator()) || !mayStayVirtual(*Create, Each))
        continue;
      const ObjectNames All = namesOf(Create);
      bool IsCarried = false;
      for (PHINode &Phi : Each.getHeader()->phis()) {
        if (!All.contains(&Phi))
          continue;
        IsCarried = true;
        for (auto [From, Incoming] : zip(Phi.blocks(), Phi.incoming_values()))
          (Each.contains(From) ? Found.RenewsAll : Found.StartsVirtual) &=
              opOf(*fastSourceOf(Incoming)) == Op::Create;
      }
      UsesOuter |= !IsCarried;
      Found.Extent.insert(Life.begin(), Life.end());
    }
    Found.StartsVirtual |= UsesOuter;
    Found.RenewsAll &= !UsesOuter;
    if (Found.Extent.empty() || !(Found.StartsVirtual || Found.RenewsAll))
      return std::nullopt;
    Found.Lives = Found.Extent;
    for (const BasicBlock *Block : Each.blocks()) {
      for (const Instruction &I : *Block) {
        Found.Extent.insert(&I);
        Found.Lives.erase(&I);
      }
    }
    return Found;
  }

  void findLoops(Function &F, ShortLives &Found) const {
    const DominatorTree Dominators(F);
    const LoopInfo Loops(Dominators);
    Instructions Taken;
    for (const Loop *Each : Loops.getLoopsInPreorder()) {
      bool HasExit =
          any_of(Each->blocks(), [&](BasicBlock *Block) { return Exits.contains(Block); });
      std::optional<LoopOfShortLives> Wanted = HasExit ? study(*Each) : std::nullopt;
      if (!Wanted ||
          any_of(Wanted->Extent, [&](const Instruction *I) { return Taken.contains(I); }))
        continue;
      int Size = 0;
      for (const Instruction *I : Wanted->Extent)
        Size += estimateSize(*I);
      if (Size > LargestCopiedLoop)
        continue;
      Taken.insert(Wanted->Extent.begin(), Wanted->Extent.end());
      Found.Loops.push_back(std::move(*Wanted));
    }
  }

  const SmallSetVector<BasicBlock *, 16> &Exits;
  ObjectNames New;
  std::vector<std::pair<CallBase *, Instructions>> Lives;
};

} // namespace

ShortLives findShortLives(Function &F, const SmallSetVector<BasicBlock *, 16> &Exits) {
  return LifeFinder(Exits).run(F);
}

} // namespace objcfast
