// Makes the ivar offsets of this file's classes constants, wherever a guard has already held. That
// guard then vouches for the class's size, from which they follow.
//
//   guard %p, {width}                        guard %p, {width, Box has 24 bytes}
//   %offset = load @offset_of_width    =>
//   %ivar = gep %p, %offset                  %ivar = gep %p, 16
#include "Model/Accessors.h"
#include "Model/Attributes.h"
#include "Model/ClassSymbols.h"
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
            add(Widened.insert({Test, Guard::read(*Test)}).first->second, *Size);
    }
    for (auto &[Test, Content] : Widened)
      Content.replace(*Test);
  }

private:
  static void add(Guard &Content, const Expectation &Size) {
    if (!is_contained(Content.Expected, Size))
      Content.Expected.push_back(Size);
  }

  /// Returns what a guard must vouch for, if the instruction loaded an offset and is now gone.
  std::optional<Expectation> fold(Instruction &I) {
    const GlobalVariable *Variable = offsetVariableOf(I);
    if (!Variable || !Variable->hasInitializer() || Variable->getValueType() != I.getType())
      return std::nullopt;
    StringRef Class = Variable->getName().drop_front(symbol::IvarOffset.size()).split('.').first;
    auto [Entry, IsNew] = Layouts.try_emplace(Class);
    if (IsNew)
      Entry->second = Methods.layoutOf(Class);
    if (!Entry->second)
      return std::nullopt;
    auto [Reference, Start, InstanceSize] = *Entry->second;
    uint64_t Offset = Start + cast<ConstantInt>(Variable->getInitializer())->getZExtValue();
    Constant *Size = ConstantInt::get(Type::getInt64Ty(I.getContext()), InstanceSize);
    I.replaceAllUsesWith(ConstantInt::get(I.getType(), Offset));
    I.eraseFromParent();
    return Expectation{EXPECT_INSTANCE_SIZE, true, Reference, nullptr, Size};
  }

  MethodTable Methods;
  StringMap<std::optional<ClassLayout>> Layouts;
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
