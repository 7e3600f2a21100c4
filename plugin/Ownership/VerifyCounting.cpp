// Runs the function on made-up objects, along every path, until no block sees anything new.
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Ownership/Analysis.h"
#include "Ownership/Verifier.h"

#include "llvm/IR/InstIterator.h"

#include <deque>
#include <map>
#include <set>

using namespace llvm;

namespace objcfast {
namespace {

/// Beyond this many references, a loop is taken to leak them, and more tell nothing new.
constexpr int MostReferences = 64;
/// Paths multiply. A block stops taking new ones when it has seen this many.
constexpr size_t MostVisitsToABlock = 64;

struct Object {
  int Owned = 0;   ///< The references that the source gives the function.
  int Missing = 0; ///< Skipped retains, less skipped releases and retains made in their place.
  int Lent = 0;    ///< The references among the rest that are real only if the caller has none.
  bool IsNil = false;

  auto operator<=>(const Object &) const = default;
};

/// One path's knowledge: each name's object, by its place in `Objects`.
struct Path {
  std::map<const Value *, unsigned> Names;
  std::vector<Object> Objects;
  std::map<const Value *, bool> Flags;

  auto operator<=>(const Path &) const = default;

  unsigned placeOf(const Value *Name) {
    auto [Entry, IsNew] = Names.try_emplace(Name, Objects.size());
    if (IsNew)
      Objects.push_back({0, 0, 0, isa<ConstantPointerNull>(Name)});
    return Entry->second;
  }

  [[nodiscard]] std::optional<bool> valueOf(const Value *Flag) const {
    if (const auto *Known = dyn_cast<ConstantInt>(Flag); Known && Known->getBitWidth() == 1)
      return Known->isOne();
    auto Found = Flags.find(Flag);
    return Found != Flags.end() ? std::optional(Found->second) : std::nullopt;
  }

  Object &operator[](const Value *Name) { return Objects[placeOf(Name)]; }
};

class CountingVerifier {
public:
  explicit CountingVerifier(Function &F) : F(F), Dominators(F) {}

  std::optional<Violation> run() {
    Work.emplace_back(&F.getEntryBlock(), Path());
    while (!Work.empty() && !Found) {
      auto [Block, Now] = std::move(Work.front());
      Work.pop_front();
      for (Instruction &I : *Block)
        step(I, Now);
      for (unsigned Index = 0; Index < Block->getTerminator()->getNumSuccessors(); ++Index)
        follow(*Block->getTerminator(), Index, Now);
    }
    return Found;
  }

private:
  void require(bool Holds, const Object &Of, const Instruction &At, StringRef What) {
    if (!Holds && !Of.IsNil && !Found)
      Found = Violation{&At, What};
  }

  void giveUp(Object &Given, const Instruction &At) {
    require(Given.Lent < Given.Owned || !Given.Lent, Given, At,
            "a reference that may be the caller's is given away");
    Given.Owned = std::max(Given.Owned - 1, 0);
  }

  void count(Op Kind, Object &Counted, const Instruction &At) {
    if (Kind == Op::SkippedRetain)
      Counted.Owned = std::min(Counted.Owned + 1, MostReferences);
    else if (Kind == Op::Own)
      Counted.Owned = std::max(Counted.Owned, 1);
    Counted.Lent += (Kind == Op::RetainUnlessHeld) - (Kind == Op::ReleaseUnlessHeld);
    Counted.Missing += Kind == Op::SkippedRetain ? 1 : 0;
    Counted.Missing -= is_contained({Op::SkippedRelease, Op::Retain, Op::RetainUnlessHeld}, Kind);
    if (is_contained({Op::SkippedRelease, Op::Release, Op::ReleaseUnlessHeld}, Kind))
      giveUp(Counted, At);
    require(Counted.Missing >= 0, Counted, At, "an object gets a reference too many");
    require(Counted.Missing < MostReferences, Counted, At, "a loop loses references");
    require(Counted.Lent >= 0, Counted, At, "a conditional release has no conditional retain");
  }

  void step(Instruction &I, Path &Now) {
    if (Op Kind = opOf(I);
        is_contained({Op::Retain, Op::Release, Op::RetainUnlessHeld, Op::ReleaseUnlessHeld,
                      Op::SkippedRetain, Op::SkippedRelease, Op::Own},
                     Kind))
      count(Kind, Now[isa<UndefValue>(I.getOperand(0)) ? Nil : I.getOperand(0)], I);
    else
      for (Value *Given : mayConsume(I))
        giveUp(Now[Given], I);

    bool Leaves = isa<ReturnInst, ResumeInst>(I), IsUnknown = runsUnknownCode(I);
    for (const Object &Each : Now.Objects) {
      require(!Leaves || (!Each.Missing && !Each.Lent), Each, I, "the counts do not balance");
      require(!IsUnknown || !Each.Missing || Each.Owned > Each.Missing, Each, I,
              "an object may be freed while the source still owns it");
    }
    if (const auto *Call = dyn_cast<CallBase>(&I))
      for (const Use &Argument : Call->args())
        if (Call->getAttributes().hasParamAttr(Argument.getOperandNo(), attribute::Held))
          require(Now[Argument].Owned > Now[Argument].Missing, Now[Argument], I,
                  "an argument is said to be held, and is not");
    if (returnsOwned(I) && !I.isTerminator())
      Now[&I].Owned = 1;
  }

  void follow(const Instruction &Branch, unsigned Index, Path Now) {
    BasicBlock *To = Branch.getSuccessor(Index);
    if (isa<BranchInst>(Branch) && Now.valueOf(Branch.getOperand(0)) == (Index != 0))
      return;
    if (returnsOwned(Branch) && Index == 0)
      Now[&Branch].Owned = 1;
    if (Value *Tested = nilOnEdge(Branch, Index))
      Now[Tested].IsNil = true;
    std::map<const Value *, unsigned> Names;
    for (const PHINode &Phi : To->phis())
      if (Phi.getType()->isPointerTy())
        Names[&Phi] = Now.placeOf(Phi.getIncomingValueForBlock(Branch.getParent()));
    for (auto [Name, Place] : Now.Names)
      if (isAvailableIn(*Name, *To, Dominators))
        Names.try_emplace(Name, Place);
    Path Next = keepOnly(Names, Now, Branch);
    for (auto [Flag, IsSet] : Now.Flags)
      if (isAvailableIn(*Flag, *To, Dominators))
        Next.Flags[Flag] = IsSet;
    for (const PHINode &Phi : To->phis())
      if (std::optional<bool> IsSet = Now.valueOf(Phi.getIncomingValueForBlock(Branch.getParent())))
        Next.Flags[&Phi] = *IsSet;
    std::set<Path> &Seen = Visits[To];
    if (Seen.size() < MostVisitsToABlock && Seen.insert(Next).second)
      Work.emplace_back(To, std::move(Next));
  }

  /// Renumbers the objects, so that equal knowledge compares equal.
  Path keepOnly(const std::map<const Value *, unsigned> &Names, const Path &Old,
                const Instruction &At) {
    std::vector<unsigned> NameCounts(Old.Objects.size());
    for (auto [Name, Place] : Names)
      ++NameCounts[Place];
    Path New;
    std::map<unsigned, unsigned> Places;
    for (auto [Name, Place] : Names) {
      Object Kept = Old.Objects[Place].IsNil ? Object{0, 0, 0, true} : Old.Objects[Place];
      if (NameCounts[Place] == 1 && Kept == Object())
        continue;
      auto [Entry, IsNew] = Places.try_emplace(Place, New.Objects.size());
      if (IsNew)
        New.Objects.push_back(Kept);
      New.Names[Name] = Entry->second;
    }
    for (auto [Place, Each] : enumerate(Old.Objects))
      require(NameCounts[Place] || !Each.Missing, Each, At,
              "a skipped retain is never made up for");
    return New;
  }

  Function &F;
  DominatorTree Dominators;
  const Value *Nil = ConstantPointerNull::get(PointerType::getUnqual(F.getContext()));
  std::deque<std::pair<BasicBlock *, Path>> Work;
  DenseMap<const BasicBlock *, std::set<Path>> Visits;
  std::optional<Violation> Found;
};

} // namespace

std::optional<Violation> verifyCounting(Function &F) {
  if (callsTo(F, {Op::SkippedRetain, Op::SkippedRelease}).empty())
    return std::nullopt;
  return CountingVerifier(F).run();
}

} // namespace objcfast
