#include "Speculate/Payoff.h"

#include "Model/Attributes.h"
#include "Model/Blocks.h"
#include "Model/Budget.h"
#include "Model/Operations.h"
#include "Speculate/Diamond.h"
#include "Speculate/Guess.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace objcfast {
namespace {

/// A block is seldom called from more than one place.
constexpr int LargestExpandedMethod = 2000, LargestExpandedBlock = 6000;
/// A send in a loop is this hot, or one that a profile has seen 50,000 times.
constexpr double LeastHeat = 12;

/// It is stored, or given to a method that is sent for its effects.
bool isProbablyKept(Use &Object) {
  std::optional<Send> Sent = Send::match(*Object.getUser());
  return Sent ? Sent->Call->getType()->isVoidTy() && !Sent->ReturnsInMemory &&
                    Object.getOperandNo() > Sent->selectorIndex()
              : isa<StoreInst>(Object.getUser()) && Object.getOperandNo() == 0;
}

} // namespace

bool Payoff::isWorthInlining(const Send &Sent, const Function &Callee, double Heat, bool Hopes) {
  bool Pays = Heat >= LeastHeat;
  for (auto [Passed, Parameter] : zip(Sent.Call->args(), Copies.of(Callee).args()))
    Pays |= mayVanish(Passed, Parameter, Hopes);
  return Pays && fitsWhole(Callee);
}

bool Payoff::fitsWhole(const Function &Callee) {
  return expandedSizeOf(Callee) <=
         (isBlockBody(Callee) ? LargestExpandedBlock : LargestExpandedMethod);
}

int Payoff::expandedSizeOf(const Function &Callee) {
  if (auto [Known, IsNew] = ExpandedSizes.try_emplace(&Callee, 0); !IsNew)
    return Known->second;
  Function &Copy = Copies.of(Callee);
  int Size = estimateSize(Copy);
  for (Instruction &I : instructions(Copy))
    if (std::optional<Send> Sent = Send::match(I))
      for (const Candidate &Each : guessTarget(*Sent, Methods).Candidates)
        if (Copies.obstacle(*Each.Reached->Body, Copy).empty() && Size <= LargestExpandedBlock)
          Size += estimateSize(I) + expandedSizeOf(*Each.Reached->Body);
  return ExpandedSizes[&Callee] = Size;
}

/// A block that is called, or a new object that is not kept.
bool Payoff::mayVanish(Use &Passed, Argument &Parameter, bool Hopes) const {
  if (bodyOfLiteral(*Passed))
    return any_of(Parameter.users(),
                  [](User *Each) { return blockCalledBy(*cast<Instruction>(Each)); });
  auto *Source = dyn_cast<CallBase>(fastSourceOf(Passed));
  if (!Source || !Passed->getType()->isPointerTy())
    return false;
  StringRef Class = classMadeBy(*Source);
  if (Class.empty() ? !Hopes || !receiverOf(*Source)
                    : Methods.resolve({Class, false}, "dealloc") != nullptr)
    return false;
  return none_of(Parameter.uses(), isProbablyKept) && none_of(Passed->uses(), [&](Use &Each) {
           return &Each != &Passed && isProbablyKept(Each) &&
                  !Diamond::isAtExit(*cast<Instruction>(Each.getUser()));
         });
}

} // namespace objcfast
