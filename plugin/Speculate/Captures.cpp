#include "Speculate/Captures.h"

#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Speculate/Diamond.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned FirstCaptureOffset = 32;

void forward(ArrayRef<User *> Accesses, const DominatorTree &Dominators) {
  StoreInst *Only = nullptr;
  for (User *Each : Accesses) {
    auto *Store = dyn_cast<StoreInst>(Each);
    if (Store ? std::exchange(Only, Store) != nullptr : !isa<LoadInst>(Each))
      return;
  }
  // What releases the literal's own reference must go on using that name for it.
  auto IsRelease = [](const User *Each) { return opOf(*Each) == Op::Release; };
  for (User *Each : Accesses)
    if (auto *Load = dyn_cast<LoadInst>(Each);
        Only && Load && Load->isSimple() && Load->getType() == getLoadStoreType(Only) &&
        Dominators.dominates(Only, Load) && !all_of(Load->users(), IsRelease))
      Load->replaceAllUsesWith(Only->getValueOperand());
}

bool isAccess(const Use &Address) {
  const auto *User = cast<Instruction>(Address.getUser());
  return isa<LoadInst>(User) ||
         (isa<StoreInst>(User) && Address.getOperandNo() == StoreInst::getPointerOperandIndex());
}

/// In C++ a block may change a mutable member of what it has captured.
bool isConstant(const AllocaInst &Literal) {
  return Literal.getFunction()->hasFnAttribute(attribute::IsC);
}

} // namespace

void forwardCaptures(AllocaInst &Literal) {
  Function &F = *Literal.getFunction();
  if (!isConstant(Literal))
    return;
  MapVector<uint64_t, SmallVector<User *>> ByOffset;
  for (User *Each : Literal.users()) {
    auto *Field = dyn_cast<GetElementPtrInst>(Each);
    APInt Offset(64, 0);
    if (!Field || !Field->accumulateConstantOffset(F.getDataLayout(), Offset) ||
        Offset.ult(FirstCaptureOffset))
      continue;
    for (Use &Address : Field->uses())
      ByOffset[Offset.getZExtValue()].push_back(isAccess(Address) ? Address.getUser() : Field);
  }
  const DominatorTree Dominators(F);
  for (auto &[Offset, Accesses] : ByOffset)
    forward(Accesses, Dominators);
}

void copyLiteralAtExits(AllocaInst &Literal) {
  SmallVector<Use *> AtExits;
  for (Use &Each : Literal.uses()) {
    auto *User = cast<Instruction>(Each.getUser());
    // A weak capture is known to the runtime by its address, and so cannot be copied.
    if (isAccess(Each) || User->isLifetimeStartOrEnd() ||
        (isa<GetElementPtrInst>(User) && all_of(User->uses(), isAccess)))
      continue;
    if (!isa<CallBase>(User) || !Diamond::isAtExit(*User))
      return;
    AtExits.push_back(&Each);
  }
  if (AtExits.empty() || !isConstant(Literal))
    return;
  // All exits share it, so that the block has one address.
  AllocaInst *Copy = newLocal(*Literal.getFunction(), Literal.getAllocatedType());
  Copy->setAlignment(Literal.getAlign());
  for (Use *Each : AtExits) {
    IRBuilder<>(cast<Instruction>(Each->getUser()))
        .CreateMemCpy(Copy, Copy->getAlign(), &Literal, Literal.getAlign(),
                      *Literal.getAllocationSize(Literal.getDataLayout()));
    Each->set(Copy);
  }
}

} // namespace objcfast
