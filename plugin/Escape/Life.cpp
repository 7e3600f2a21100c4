#include "Escape/Life.h"

#include "Model/Functions.h"
#include "Model/Guard.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr State Real{.MayBeReal = true}, Nil{.MayBeNil = true};

class Follower {
  using Edge = std::pair<const BasicBlock *, const BasicBlock *>;

public:
  explicit Follower(const Subject &Followed)
      : Followed(Followed), Home(Followed.Origin->getParent()) {}

  Life run() {
    findLiveBlocks();
    findHopefulBlocks();
    do {
      AtStart.clear();
      AtStart[Home] = Followed.Initial;
      Work.insert(Home);
      while (!Work.empty())
        visit(*Work.pop_back_val());
    } while (std::exchange(WasTooHopeful, false));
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
    for (Use *Each : Followed.Heirs) {
      auto *Phi = cast<PHINode>(Each->getUser());
      Open.push_back(Phi->getIncomingBlock(*Each));
      Heirs[{Open.back(), Phi->getParent()}].push_back(Each);
    }
    while (!Open.empty())
      if (BasicBlock *Block = Open.pop_back_val(); Block != Home && Live.insert(Block).second)
        append_range(Open, predecessors(Block));
  }

  void findHopefulBlocks() {
    if (!Followed.IsWarm)
      return;
    SmallVector<const BasicBlock *> Open;
    SmallPtrSet<const BasicBlock *, 16> Escaping;
    for (auto [User, Does] : Followed.Roles) {
      if (Does == Role::Escapes)
        Escaping.insert(User->getParent());
      else if (Does == Role::Releases)
        Open.push_back(User->getParent());
    }
    append_range(Open, make_first_range(make_first_range(Heirs)));
    while (!Open.empty())
      if (const BasicBlock *Block = Open.pop_back_val();
          Live.contains(Block) && !Escaping.contains(Block) && !Block->isEHPad() &&
          Followed.IsWarm(*Block) && Hopeful.insert(Block).second)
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
    for (Instruction *I = First; I && Now.MayBeVirtual; I = I->getNextNode())
      step(*I, Now);
    Instruction &Branch = *Block.getTerminator();
    for (unsigned Index = 0; Index < Branch.getNumSuccessors(); ++Index)
      if (State Leaving = onEdge(Branch, Index, Now); Leaving != State())
        leave({&Branch, static_cast<int>(Index), Leaving});
  }

  /// What a test for nil tells.
  State onEdge(const Instruction &Branch, unsigned Index, State Now) const {
    if (nilOnEdge(Branch, Index) == Followed.Origin)
      return Now.MayBeNil || Now.MayBeReal ? Nil : State();
    const CallBase *Test = Index == 0 ? guardTestedBy(Branch) : nullptr;
    if (Now.MayBeVirtual && (nilOnEdge(Branch, !Index) == Followed.Origin ||
                             (Test && Guard::read(*Test).Receiver == Followed.Origin)))
      Now.MayBeNil = false;
    return Now;
  }

  void leave(Life::Event Along) {
    BasicBlock *To = Along.At->getSuccessor(Along.Successor);
    const Edge Taken{Along.At->getParent(), To};
    bool IsVirtual = Along.Was.MayBeVirtual;
    const State Brought = IsVirtual && IntoPhis.contains(Taken) ? Real : Along.Was;
    const State Agreed = Live.contains(To) ? arrive(*To, Brought) : Brought;
    if (!Found)
      return;
    bool IsBorn = IsVirtual && !(Brought.MayBeVirtual && Agreed.MayBeVirtual);
    if (IsBorn)
      Found->Births.push_back(Along);
    if (Agreed.MayBeVirtual && Agreed.MayBeReal && Brought.MayBeVirtual != Brought.MayBeReal)
      Found->Mixings.push_back({Along.At, Along.Successor, Brought});
    const SmallVector<Use *, 1> Taking = Heirs.lookup(Taken);
    for (Use *Heir : Taking)
      Found->Bequests.push_back(
          {Heir, IsBorn ? Real : Brought, Live.contains(To) || Taking.size() > 1});
  }

  State arrive(BasicBlock &Block, State Arriving) {
    State &Agreed = AtStart[&Block];
    State Met = Block.getSinglePredecessor() ? Arriving : Agreed.orElse(Arriving);
    if (!Block.getSinglePredecessor() &&
        (!Agreed.agreesWith(Arriving) || (Met.MayBeReal && !Hopeful.contains(&Block))))
      NeedsItReal.insert(&Block);
    if (NeedsItReal.contains(&Block))
      Met = Real;
    WasTooHopeful |= Agreed.MayBeVirtual && !Met.MayBeVirtual;
    if (std::exchange(Agreed, Met) != Met)
      Work.insert(&Block);
    return Met;
  }

  void step(Instruction &I, State &Now) {
    auto Entry = Followed.Roles.find(&I);
    bool IsUser = Entry != Followed.Roles.end();
    if (!IsUser && !(Followed.IsDisturbedBy && Followed.IsDisturbedBy(I) && isUsedAfter(I)))
      return;
    Role Does = IsUser ? Entry->second : Role::Escapes;
    auto &[Count, Owned] = Now.Held;
    bool IsLast = Does == Role::Releases && Count == 1;
    // A pointer that dangles may still be compared, or be used on a path that is never taken.
    if (Does == Role::Escapes || (IsLast && isUsedAfter(I))) {
      if (Found)
        Found->Births.push_back({&I, -1, Now});
      Now = Real;
      return;
    }
    if (Found)
      Found->Virtual.push_back({&I, -1, Now});
    if (Found && IsLast)
      Found->Deaths.push_back(Found->Virtual.back());
    Count += (Does == Role::Retains) - (Does == Role::Releases);
    Owned += (Does == Role::Retains) - (Does == Role::Releases || Does == Role::HandsOver);
    Owned = std::clamp<int>(Owned, Does == Role::Owns, std::max(Count, 1));
  }

  const Subject &Followed;
  BasicBlock *Home;
  SmallPtrSet<const BasicBlock *, 16> Live, NeedsItReal;
  /// From these it may reach a release or an heir without escaping.
  SmallPtrSet<const BasicBlock *, 16> Hopeful;
  DenseSet<Edge> IntoPhis;
  DenseMap<Edge, SmallVector<Use *, 1>> Heirs;
  MapVector<BasicBlock *, State> AtStart;
  SmallSetVector<BasicBlock *, 16> Work;
  bool WasTooHopeful = false; ///< Later blocks may still take it for virtual.
  Life *Found = nullptr;      ///< Null until the states are final.
};

} // namespace

State State::orElse(State Other) const {
  References Both = MayBeVirtual ? Held : Other.Held;
  if (Other.MayBeVirtual)
    Both.Owned = std::min(Both.Owned, Other.Held.Owned);
  return {MayBeVirtual || Other.MayBeVirtual, MayBeNil || Other.MayBeNil,
          MayBeReal || Other.MayBeReal, Both};
}

Value *rebase(Value *Address, const Instruction &Origin, Value *Born, IRBuilderBase &Builder) {
  if (Address == &Origin)
    return Born;
  Instruction *Copy = cast<GetElementPtrInst>(Address)->clone();
  Copy->setOperand(0, rebase(Copy->getOperand(0), Origin, Born, Builder));
  return Builder.Insert(Copy);
}

Life follow(const Subject &Followed) { return Follower(Followed).run(); }

bool splitEdges(const Life &Found) {
  bool Changed = false;
  for (const Life::Event &Each : Found.Births) {
    if (Each.Successor >= 0 && !(isa<BranchInst>(Each.At) && Each.At->getNumOperands() == 1)) {
      splitEdge(*Each.At, Each.Successor);
      Changed = true;
    }
  }
  return Changed;
}

void useWhatIsBorn(const Subject &Followed, const Life &Found, AllocaInst &Variable) {
  SmallPtrSet<const User *, 16> Virtual;
  for (const Life::Event &Each : Found.Virtual)
    Virtual.insert(Each.At);
  // A phi must have one value for all the edges from a block.
  DenseMap<std::pair<Instruction *, Value *>, Value *> Made;
  for (Use *Each : concat<Use *const>(Followed.Uses, Followed.Heirs)) {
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
