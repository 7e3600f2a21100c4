#include "Escape/Tails.h"

#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Operations.h"
#include "Speculate/BlockCopies.h"
#include "Speculate/GenericScopes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr int LargestTail = 400;

/// An enumerator's result, say. In a copy of the block, the object is then no longer merged with
/// nil.
bool sortsOutNil(const PHINode &Phi) {
  const auto *Branch = dyn_cast<BranchInst>(Phi.getParent()->getTerminator());
  const auto *Test =
      Branch && Branch->isConditional() ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  return Test && Test->getOperand(0) == &Phi &&
         any_of(Phi.incoming_values(), IsaPred<ConstantPointerNull>);
}

bool isSideExit(const Instruction &Branch, unsigned Successor) {
  const CallBase *Test = Successor == 1 ? guardTestedBy(Branch) : nullptr;
  return Test && !Test->hasFnAttr(attribute::Uncertain);
}

} // namespace

bool copyTail(const Family &Kin, BasicBlock &Join, const MethodTable &Methods) {
  Life Found = VirtualObject(*Kin.Members.front(), Kin, Methods).life();
  for (PHINode &Phi : Join.phis()) {
    if (!is_contained(Phi.incoming_values(), Kin.Members.front()))
      continue;
    const Life Renamed = VirtualObject(Phi, Kin, Methods).life();
    if (Renamed.Deaths.empty() && !sortsOutNil(Phi))
      return false;
    Found.Live.insert(Renamed.Live.begin(), Renamed.Live.end());
  }
  SmallSetVector<BasicBlock *, 8> Tail;
  Tail.insert(&Join);
  int Size = 0;
  for (size_t Next = 0; Next < Tail.size(); ++Next) {
    for (const Instruction &I : *Tail[Next])
      Size += estimateSize(I);
    if (Size > LargestTail || Join.isEHPad() || is_contained(successors(Tail[Next]), &Join))
      return false;
    for (auto [Index, To] : enumerate(successors(Tail[Next])))
      if (Found.Live.contains(To) && !To->isEHPad() &&
          !isSideExit(*Tail[Next]->getTerminator(), Index))
        Tail.insert(To);
  }
  SmallSetVector<BasicBlock *, 4> Entrances;
  for (const Life::Birth &Each : Found.Births)
    if (Each.Successor >= 0 && Each.Before->getSuccessor(Each.Successor) == &Join)
      Entrances.insert(Each.Before->getParent());
  if (Entrances.empty())
    return false;
  BlockCopies Copies(Tail.getArrayRef(), ".virtual");
  for (BasicBlock *Block : Tail)
    Copies.connectCopyOf(Block);
  for (BasicBlock *From : Entrances)
    Copies.redirect(From);
  Copies.mergeValues();
  giveScopesOfTheirOwn(Tail.getArrayRef());
  return true;
}

} // namespace objcfast
