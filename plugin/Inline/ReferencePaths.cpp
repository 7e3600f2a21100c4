#include "Inline/ReferencePaths.h"

#include "Inline/FastPaths.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace objcfast {
namespace {

/// ARC keeps a call's result only with a reference, but uses a loaded value with none. The other
/// forms are what an inlined allocation, weak load or atomic load yields.
bool comesWithReference(const Instruction &I) {
  return isa<CallBase, GetElementPtrInst, IntToPtrInst>(I) || FastPaths::isInlined(I);
}

} // namespace

bool isAcquiredBefore(Instruction &At, const Value *Object) {
  /// Going backwards from just before `After`, with some releases still to be matched.
  struct Position {
    Instruction *After;
    const Value *Object;
    unsigned Unmatched;
  };
  SmallVector<Position> Work{{&At, Object, 0}};
  DenseSet<std::tuple<const BasicBlock *, const Value *, unsigned>> Entered;
  for (unsigned Steps = 0; !Work.empty(); ++Steps) {
    auto [After, Held, Unmatched] = Work.pop_back_val();
    BasicBlock *Block = After->getParent();
    if (Steps == LongestWalk || (!After->getPrevNode() && Block->isEntryBlock()))
      return false;
    auto Pass = [&](Instruction &I, const Value *Name, unsigned Count) {
      if (&I == Name && !isa<PHINode>(I))
        return comesWithReference(I) && Count == 0;
      if (!isRetainOf(I, Name) || Count > 0)
        Work.push_back({&I, Name, Count + isReleaseOf(I, Name) - isRetainOf(I, Name)});
      return true;
    };
    if (Instruction *Previous = After->getPrevNode()) {
      if (!Pass(*Previous, Held, Unmatched))
        return false;
      continue;
    }
    for (BasicBlock *From : predecessors(Block)) {
      const Value *Name = Held->DoPHITranslation(Block, From);
      if (!isa<ConstantPointerNull>(Name) && Entered.insert({From, Name, Unmatched}).second &&
          !Pass(*From->getTerminator(), Name, Unmatched))
        return false;
    }
  }
  return true;
}

} // namespace objcfast
