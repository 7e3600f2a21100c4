#include "Escape/Life.h"

#include "Model/Functions.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Empty once it is real.
using State = std::optional<References>;

State meet(State A, State B) {
  if (!A || !B || A->Count != B->Count)
    return std::nullopt;
  return References{A->Count, std::min(A->Owned, B->Owned)};
}

class Follower {
public:
  explicit Follower(const Subject &Followed)
      : Followed(Followed), Home(Followed.Origin->getParent()) {}

  Life run() {
    findLiveBlocks();
    AtStart[Home] = References();
    Work.insert(Home);
    while (!Work.empty())
      visit(*Work.pop_back_val());
    Life Result;
    Found = &Result;
    for (BasicBlock *Block : make_first_range(AtStart))
      visit(*Block);
    Result.Live = std::move(Live);
    return Result;
  }

private:
  void findLiveBlocks() {
    SmallVector<BasicBlock *> Open;
    for (const Use *Each : Followed.Uses) {
      auto *User = cast<Instruction>(Each->getUser());
      if (const auto *Phi = dyn_cast<PHINode>(User)) {
        Open.push_back(Phi->getIncomingBlock(*Each));
        IntoPhis.insert({Open.back(), Phi->getParent()});
      } else {
        Open.push_back(User->getParent());
      }
    }
    for (const Use *Each : Followed.Heirs) {
      auto *Phi = cast<PHINode>(Each->getUser());
      Open.push_back(Phi->getIncomingBlock(*Each));
      Heirs[{Open.back(), Phi->getParent()}].insert(Phi);
    }
    while (!Open.empty())
      if (BasicBlock *Block = Open.pop_back_val(); Block != Home && Live.insert(Block).second)
        append_range(Open, predecessors(Block));
  }

  bool isUsedAfter(const Instruction &I) const {
    const BasicBlock *Block = I.getParent();
    for (const Instruction *Next = I.getNextNode(); Next; Next = Next->getNextNode())
      if (Followed.Roles.contains(Next))
        return true;
    return any_of(successors(Block), [&](const BasicBlock *To) {
      return Live.contains(To) || IntoPhis.contains({Block, To}) || Heirs.contains({Block, To});
    });
  }

  void visit(BasicBlock &Block) {
    State Now = AtStart[&Block];
    Instruction *First = &Block == Home ? Followed.Origin->getNextNode() : &Block.front();
    for (Instruction *I = First; I && Now; I = I->getNextNode())
      step(*I, Now);
    Instruction &Branch = *Block.getTerminator();
    for (unsigned Index = 0; Index < Branch.getNumSuccessors(); ++Index) {
      BasicBlock *To = Branch.getSuccessor(Index);
      State Arriving = IntoPhis.contains({&Block, To}) ? std::nullopt : Now;
      if (Live.contains(To))
        Arriving = arrive(*To, Arriving);
      if (Found && Now && !Arriving)
        Found->Births.push_back({&Branch, static_cast<int>(Index), *Now});
      if (const auto Taking = Heirs.lookup({&Block, To});
          Found && (!Arriving || Arriving->Count != 1 || Live.contains(To) || Taking.size() > 1))
        append_range(Found->Disinherited, Taking);
    }
  }

  State arrive(BasicBlock &Block, State Arriving) {
    auto [Entry, IsFirst] = AtStart.insert({&Block, Arriving});
    State Old = std::exchange(Entry->second, meet(Entry->second, Arriving));
    if (IsFirst || (Old && (!Entry->second || Old->Owned != Entry->second->Owned)))
      Work.insert(&Block);
    return Entry->second;
  }

  void step(Instruction &I, State &Now) {
    auto Entry = Followed.Roles.find(&I);
    bool IsUser = Entry != Followed.Roles.end();
    if (!IsUser && !(Followed.IsDisturbedBy && Followed.IsDisturbedBy(I) && isUsedAfter(I)))
      return;
    Role Does = IsUser ? Entry->second : Role::Escapes;
    bool IsLast = Does == Role::Releases && Now->Count == 1;
    // A pointer that dangles may still be compared, or be used on a path that is never taken.
    if (Does == Role::Escapes || (IsLast && isUsedAfter(I))) {
      if (Found)
        Found->Births.push_back({&I, -1, *Now});
      Now.reset();
      return;
    }
    Now->Count += (Does == Role::Retains) - (Does == Role::Releases);
    Now->Owned += (Does == Role::Retains) - (Does == Role::Releases || Does == Role::HandsOver);
    Now->Owned = std::clamp<int>(Now->Owned, Does == Role::Owns, std::max(Now->Count, 1));
    if (Found)
      Found->Virtual.push_back(&I);
    if (Found && IsLast)
      Found->Deaths.push_back(cast<CallBase>(&I));
  }

  const Subject &Followed;
  BasicBlock *Home;
  SmallPtrSet<const BasicBlock *, 16> Live;
  using Edge = std::pair<const BasicBlock *, const BasicBlock *>;
  DenseSet<Edge> IntoPhis;
  DenseMap<Edge, SmallSetVector<PHINode *, 1>> Heirs;
  MapVector<BasicBlock *, State> AtStart;
  SmallSetVector<BasicBlock *, 16> Work;
  Life *Found = nullptr; ///< Null until the states are final.
};

/// The same address within what has been born.
Value *rebase(Value *Address, const Instruction &Origin, Value *Born, IRBuilderBase &Builder) {
  if (Address == &Origin)
    return Born;
  Instruction *Copy = cast<GetElementPtrInst>(Address)->clone();
  Copy->setOperand(0, rebase(Copy->getOperand(0), Origin, Born, Builder));
  return Builder.Insert(Copy);
}

} // namespace

Life follow(const Subject &Followed) { return Follower(Followed).run(); }

bool splitEdges(const Life &Found) {
  bool Changed = false;
  for (const Life::Birth &Each : Found.Births) {
    if (Each.Successor >= 0 &&
        !(isa<BranchInst>(Each.Before) && Each.Before->getNumOperands() == 1)) {
      splitEdge(*Each.Before, Each.Successor);
      Changed = true;
    }
  }
  return Changed;
}

void useWhatIsBorn(const Subject &Followed, const Life &Found, AllocaInst &Variable) {
  const SmallPtrSet<const User *, 16> Virtual(Found.Virtual.begin(), Found.Virtual.end());
  // A phi must have one value for all the edges from a block.
  DenseMap<std::pair<Instruction *, Value *>, Value *> Made;
  for (Use *Each : Followed.Uses) {
    auto *Before = cast<Instruction>(Each->getUser());
    if (Virtual.contains(Before))
      continue;
    if (const auto *Phi = dyn_cast<PHINode>(Before))
      Before = Phi->getIncomingBlock(*Each)->getTerminator();
    Value *&Address = Made[{Before, Each->get()}];
    IRBuilder<> Builder(Before);
    if (!Address)
      Address = rebase(Each->get(), *Followed.Origin,
                       Builder.CreateLoad(Builder.getPtrTy(), &Variable), Builder);
    Each->set(Address);
  }
}

} // namespace objcfast
