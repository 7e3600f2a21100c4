#include "Escape/Families.h"

#include "Model/Heat.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Keeps the time for a function in proportion to its size.
constexpr unsigned MostMembers = 48;
/// Of what passes through a mixed phi: the share that must be new, and the share of that which must
/// go on without escaping.
constexpr double LeastMixedShare = 0.1;

/// Every phi that a new object reaches is taken in, until it is found not to pay.
class FamilyFinder {
public:
  FamilyFinder(const MethodTable &Methods, const BlockFrequencyInfo &Frequencies, Phis Wanted)
      : Methods(Methods), Frequencies(Frequencies), Wanted(Wanted) {}

  void add(CallBase &Create, const Shape &Form) {
    Creations.insert(&Create);
    for (SmallVector<Instruction *> Open{&Create}; !Open.empty();) {
      Instruction *Name = Open.pop_back_val();
      if (!Shapes.insert({Name, &Form}).second)
        continue;
      for (Use &Each : Name->uses())
        if (auto *Phi = dyn_cast<PHINode>(Each.getUser()); Phi && mayPassOn(Each, Create))
          Open.push_back(Phi);
    }
  }

  SmallVector<Family, 0> run() {
    SmallVector<Family, 0> Found;
    while (!Creations.empty()) {
      Family Kin = familyOf(*Creations.front());
      if (!dropPhis(Kin)) {
        Creations.remove_if([&](Instruction *Each) { return is_contained(Kin.Members, Each); });
        Found.push_back(std::move(Kin));
      }
    }
    return Found;
  }

private:
  const Shape *shapeOf(Value *Name) const { return Shapes.lookup(dyn_cast<Instruction>(Name)); }

  /// The generic copy has real objects.
  bool mayPassOn(const Use &Incoming, const CallBase &Create) const {
    return !cast<PHINode>(Incoming.getUser())->getParent()->isEHPad() &&
           frequencyOf(Frequencies, Incoming) >= ColdShare * frequencyOf(Frequencies, Create);
  }

  Family familyOf(Instruction &Create) const {
    Family Kin{{&Create}, shapeOf(&Create), &Frequencies};
    auto Join = [&](Value *Name) {
      if (shapeOf(Name) == Kin.Form && !is_contained(Kin.Members, Name))
        Kin.Members.push_back(cast<Instruction>(Name));
    };
    for (size_t Next = 0; Next < Kin.Members.size() && Next <= MostMembers; ++Next) {
      Instruction *Member = Kin.Members[Next];
      for (User *Each : Member->users())
        if (isa<PHINode>(Each))
          Join(Each);
      if (isa<PHINode>(Member))
        for_each(Member->operand_values(), Join);
    }
    return Kin;
  }

  /// Returns false if all are worth keeping, and the family is then complete.
  bool dropPhis(Family &Kin) {
    SmallVector<Instruction *> Dropped(make_filter_range(Kin.Members, IsaPred<PHINode>));
    if (Kin.Members.size() <= MostMembers) {
      settle(Kin, Methods);
      if (Wanted == Phis::All)
        return false;
      erase_if(Dropped, [&](Instruction *Phi) { return pays(*cast<PHINode>(Phi), Kin); });
    }
    for (Instruction *Phi : Dropped)
      Shapes[Phi] = nullptr;
    if (Dropped.empty())
      estimateRealShare(Kin);
    return !Dropped.empty();
  }

  bool pays(PHINode &Phi, const Family &Kin) const {
    if (const State Initial = Kin.States.lookup(&Phi); !Initial.isMixed())
      return Initial.MayBeVirtual;
    double New = 0, Real = 0, Spared = 0;
    for (const Use &Each : Phi.incoming_values())
      if (!isa<ConstantData>(Each))
        (Kin.Bequests.lookup(&Each).MayBeVirtual ? New : Real) += frequencyOf(Frequencies, Each);
    const VirtualObject Object(Phi, Kin, Methods);
    for (const Life::Event &Death : Object.life().Deaths)
      Spared += frequencyOf(Frequencies, *Death.At);
    for (const Life::Bequest &Each : Object.life().Bequests)
      Spared += Each.Was.MayBeVirtual ? frequencyOf(Frequencies, *Each.Heir) : 0;
    return New >= LeastMixedShare * (New + Real) && Spared >= LeastMixedShare * New;
  }

  void estimateRealShare(Family &Kin) const {
    double Real = 0, Virtual = 0;
    auto Count = [&](State Was, double Frequency) {
      if (Was.MayBeVirtual != Was.MayBeReal)
        (Was.MayBeReal ? Real : Virtual) += Frequency;
    };
    for (Instruction *Member : Kin.Members) {
      for (auto [Branch, Successor, Was] : VirtualObject(*Member, Kin, Methods).life().Mixings)
        Count(Was, frequencyOf(Frequencies, *Branch, Successor));
      if (Kin.States.lookup(Member).MayBeReal)
        for (const Use &Each : Member->operands())
          Count(Kin.passedBy(Each), frequencyOf(Frequencies, Each));
    }
    Kin.RealShare = Real ? Real / (Real + Virtual) : 0;
  }

  const MethodTable &Methods;
  const BlockFrequencyInfo &Frequencies;
  Phis Wanted;
  SmallSetVector<Instruction *, 8> Creations;
  DenseMap<Instruction *, const Shape *> Shapes; ///< Null for a phi that has been dropped.
};

/// Returns false if it has disinherited any edge.
bool passStatesOn(Family &Kin, const MethodTable &Methods) {
  Kin.States.clear();
  Kin.Bequests.clear();
  size_t Before = Kin.Disinherited.size();
  SmallSetVector<Instruction *, 8> Work;
  auto Widen = [&](Instruction *Member, State More) {
    State &Now = Kin.States[Member];
    if (State Both = Now.orElse(More); std::exchange(Now, Both) != Both)
      Work.insert(Member);
  };
  for (Instruction *Member : reverse(Kin.Members)) {
    if (!isa<PHINode>(Member))
      Widen(Member, {.MayBeVirtual = true});
    else
      for (Use &Each : Member->operands())
        if (!is_contained(Kin.Members, Each) || Kin.Disinherited.contains(&Each))
          Widen(Member, Kin.passedBy(Each));
  }
  while (!Work.empty()) {
    Instruction *Member = Work.pop_back_val();
    for (auto [Heir, Was, IsStillNeeded] : VirtualObject(*Member, Kin, Methods).life().Bequests) {
      auto *Phi = cast<PHINode>(Heir->getUser());
      if (Was.MayBeVirtual && (IsStillNeeded || !Kin.States[Phi].agreesWith(Was)))
        Kin.Disinherited.insert(Heir);
      else
        Widen(Phi, Kin.Bequests[Heir] = Was);
    }
  }
  return Kin.Disinherited.size() == Before;
}

void unfold(SelectInst &Choice) {
  BasicBlock *Head = Choice.getParent();
  // A select may have an undefined condition, and a branch may not.
  Value *Condition = IRBuilder<>(&Choice).CreateFreeze(Choice.getCondition());
  Instruction *Then = SplitBlockAndInsertIfThen(Condition, &Choice, /*Unreachable=*/false,
                                                Choice.getMetadata(LLVMContext::MD_prof));
  PHINode *Phi = IRBuilder<>(&Choice).CreatePHI(Choice.getType(), 2);
  Phi->addIncoming(Choice.getTrueValue(), Then->getParent());
  Phi->addIncoming(Choice.getFalseValue(), Head);
  Choice.replaceAllUsesWith(Phi);
  Choice.eraseFromParent();
}

} // namespace

void unfoldSelects(Function &F) {
  for (Value *Name : namesOf(certainCreationsIn(F)))
    if (auto *Choice = dyn_cast<SelectInst>(Name))
      unfold(*Choice);
}

SmallVector<Family, 0> findFamilies(Function &F, const MethodTable &Methods,
                                    const BlockFrequencyInfo &Frequencies,
                                    function_ref<const Shape *(CallBase &)> ShapeOf, Phis Wanted) {
  FamilyFinder Finder(Methods, Frequencies, Wanted);
  for (CallBase *Create : callsTo(F, {Op::Create}))
    if (const Shape *Form = ShapeOf(*Create))
      Finder.add(*Create, *Form);
  return Finder.run();
}

void settle(Family &Kin, const MethodTable &Methods) {
  Kin.Disinherited.clear();
  while (!passStatesOn(Kin, Methods))
    ;
}

} // namespace objcfast
