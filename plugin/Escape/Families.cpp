#include "Escape/Families.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Keeps the time for a function in proportion to its size.
constexpr unsigned MostMembers = 32;

/// Every phi is taken to be virtual, until one of its values is found not to be.
class FamilyFinder {
public:
  explicit FamilyFinder(const MethodTable &Methods) : Methods(Methods) {}

  void add(CallBase &Create, const Shape &Form) {
    Creations.push_back(&Create);
    for (SmallVector<Instruction *> Open{&Create}; !Open.empty();) {
      Instruction *Name = Open.pop_back_val();
      if (!Shapes.insert({Name, &Form}).second)
        continue;
      for (User *Each : Name->users())
        if (auto *Phi = dyn_cast<PHINode>(Each); Phi && !Phi->getParent()->isEHPad())
          Open.push_back(Phi);
    }
  }

  SmallVector<Family> run() {
    for (;;) {
      while (
          count_if(make_first_range(Shapes), [&](Instruction *Name) { return dropIfMixed(*Name); }))
        ;
      SmallVector<Family> Found = group();
      if (!count_if(Found, [&](const Family &Each) { return dropDisinherited(Each); }))
        return Found;
    }
  }

private:
  const Shape *shapeOf(Value *Name) const { return Shapes.lookup(dyn_cast<Instruction>(Name)); }

  bool dropIfMixed(Instruction &Name) {
    const Shape *Form = shapeOf(&Name);
    if (!Form || !isa<PHINode>(Name) ||
        all_of(Name.operand_values(), [&](Value *Each) { return shapeOf(Each) == Form; }))
      return false;
    Shapes[&Name] = nullptr;
    return true;
  }

  bool dropDisinherited(const Family &Kin) {
    if (Kin.Members.size() == 1)
      return false;
    SmallVector<Instruction *> Dropped;
    for (Instruction *Member : Kin.Members) {
      if (Kin.Members.size() <= MostMembers)
        append_range(Dropped, VirtualObject(*Member, Kin, Methods).life().Disinherited);
      else if (isa<PHINode>(Member))
        Dropped.push_back(Member);
    }
    for (Instruction *Phi : Dropped)
      Shapes[Phi] = nullptr;
    return !Dropped.empty();
  }

  SmallVector<Family> group() const {
    SmallVector<Family> Found;
    SmallPtrSet<const Value *, 16> Placed;
    for (Instruction *Create : Creations) {
      if (!Placed.insert(Create).second)
        continue;
      Family Kin{{Create}, shapeOf(Create)};
      auto Join = [&](Value *Name) {
        if (shapeOf(Name) && Placed.insert(Name).second)
          Kin.Members.push_back(cast<Instruction>(Name));
      };
      for (size_t Next = 0; Next < Kin.Members.size(); ++Next) {
        Instruction *Member = Kin.Members[Next];
        for (User *Each : Member->users())
          if (isa<PHINode>(Each))
            Join(Each);
        if (isa<PHINode>(Member))
          for_each(Member->operand_values(), Join);
      }
      Found.push_back(std::move(Kin));
    }
    return Found;
  }

  const MethodTable &Methods;
  SmallVector<Instruction *> Creations;
  MapVector<Instruction *, const Shape *> Shapes; ///< Null for a phi that has been dropped.
};

} // namespace

SmallVector<Family> findFamilies(Function &F, const MethodTable &Methods,
                                 function_ref<const Shape *(CallBase &)> ShapeOf) {
  FamilyFinder Finder(Methods);
  for (CallBase *Create : callsTo(F, {Op::Create}))
    if (const Shape *Form = ShapeOf(*Create))
      Finder.add(*Create, *Form);
  return Finder.run();
}

} // namespace objcfast
