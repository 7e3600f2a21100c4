// Makes the ivar offsets of known classes constants, wherever a guard has already held. That
// guard then vouches for the class's size, from which they follow.
//
//   guard %p, {width}                        guard %p, {width, Box has 24 bytes}
//   %offset = load @offset_of_width    =>
//   %ivar = gep %p, %offset                  %ivar = gep %p, 16
#include "Model/Accessors.h"
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Guard.h"
#include "Model/MethodTable.h"
#include "Pipeline/Passes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace objcfast {
namespace {

class OffsetFolder {
public:
  explicit OffsetFolder(Module &M) : Methods(M) {}

  void run(Function &F) {
    const DominatorTree Dominators(F);
    // The outermost guard is taken: a size never changes, and one test of it is enough.
    DenseMap<const BasicBlock *, CallBase *> GuardOver;
    for (CallBase *Test : callsTo(F, {Op::Guard}))
      if (const BasicBlock *Held = blockGuardedBy(*Test))
        GuardOver[Held] = Test;
    MapVector<CallBase *, Guard> Widened;
    for (const DomTreeNode *Node : depth_first(Dominators.getRootNode())) {
      if (CallBase *Outer =
              Node->getIDom() ? GuardOver.lookup(Node->getIDom()->getBlock()) : nullptr)
        GuardOver[Node->getBlock()] = Outer;
      if (CallBase *Test = GuardOver.lookup(Node->getBlock()))
        for (Instruction &I : make_early_inc_range(*Node->getBlock()))
          if (std::optional<Expectation> Size = fold(I))
            Widened.insert({Test, Guard::read(*Test)}).first->second.add(*Size);
    }
    for (auto &[Test, Content] : Widened)
      Content.replace(*Test);
  }

private:
  /// Returns what a guard must vouch for, if the instruction loaded an offset and is now gone.
  std::optional<Expectation> fold(Instruction &I) {
    const GlobalVariable *Variable = offsetVariableOf(I);
    auto Known = Variable && Variable->getValueType() == I.getType() ? Methods.offsetIn(*Variable)
                                                                     : std::nullopt;
    if (!Known)
      return std::nullopt;
    const auto &[Offset, Layout] = *Known;
    I.replaceAllUsesWith(ConstantInt::get(I.getType(), Offset));
    I.eraseFromParent();
    return Expectation::sizeOf(Layout);
  }

  MethodTable Methods;
};

} // namespace

PreservedAnalyses ConstantOffsetsPass::run(Module &M, ModuleAnalysisManager &) {
  OffsetFolder Folder(M);
  for (Function &F : M)
    if (F.hasFnAttribute(attribute::HasGuards))
      Folder.run(F);
  return PreservedAnalyses::none();
}

} // namespace objcfast
