#include "Inline/Budget.h"

#include "Inline/FastPaths.h"
#include "Inline/MethodTable.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Even the smallest file has room for an allocation, a few sends and their releases.
constexpr double SmallestAllowance = 420;
constexpr int FrameSize = 16, SlowPathShuffle = 10;

double sizeOf(const Module &M) {
  double Size = 1;
  for (const Function &F : M)
    if (!F.isDeclarationForLinker())
      Size += FrameSize + estimateSize(F);
  return Size;
}

} // namespace

int estimateSize(const Instruction &I) {
  if (isa<GetElementPtrInst, CastInst, AllocaInst, UnreachableInst>(I) || I.isDebugOrPseudoInst() ||
      I.isLifetimeStartOrEnd())
    return 0;
  int Size = 0;
  const auto *Call = dyn_cast<CallBase>(&I);
  for (const Value *Operand : Call ? Call->args() : I.operands())
    Size += isa<GlobalValue>(Operand) ? 4 : 0;
  if (!Call)
    return Size + (isa<PHINode>(I) ? 1 : isa<BranchInst>(I) && I.getNumOperands() == 1 ? 2 : 4);
  if (Call->getIntrinsicID() == Intrinsic::objc_clang_arc_noop_use ||
      Call->getIntrinsicID() == Intrinsic::objc_clang_arc_use)
    return 0;
  // Around a call on a slow path, values are shuffled out of the registers that it would change.
  if (Call->getCalledOperand()->getName().starts_with(ENTRY_NAME(site_)))
    Size += SlowPathShuffle;
  return Size + 5 + 3 * static_cast<int>(Call->arg_size()) + (Call->use_empty() ? 0 : 3) +
         (Call->hasOperandBundles() ? 8 : 0);
}

int estimateSize(const Function &F) {
  int Size = 0;
  for (const Instruction &I : instructions(F))
    Size += estimateSize(I);
  return Size;
}

void Budget::open(const Module &M) {
  Changes.clear();
  double Size = sizeOf(M);
  OriginalSize = Size * OriginalShare;
  Left = OriginalSize + std::max(SmallestAllowance, OriginalSize * GrowthPercent / 100) - Size;
}

void Budget::close(const Module &M) { OriginalShare = std::min(1.0, OriginalSize / sizeOf(M)); }

bool Budget::spend(int Bytes) {
  if (Bytes > 0 && Bytes > Left)
    return false;
  Left -= Bytes;
  return true;
}

bool Budget::spendIn(const Function &F, int Bytes) {
  if (Changes[&F] == MostChangesToAFunction || !spend(Bytes))
    return false;
  ++Changes[&F];
  return true;
}

std::optional<FastPathCost> fastPathCost(const CallBase &Call) {
  if (Call.arg_empty())
    return std::nullopt;
  return StringSwitch<std::optional<FastPathCost>>(runtimeFunctionOf(Call))
      .Case("objc_retain", FastPathCost{14, 76})
      .Case("objc_release", FastPathCost{14, 90})
      .Case("objc_loadWeakRetained", FastPathCost{18, 100})
      .Case("load_atomic", FastPathCost{15, 100})
      .Case("objc_destroyWeak", FastPathCost{8, 10})
      .Case("objc_alloc", FastPathCost{18, 115})
      .Case("objc_allocWithZone", FastPathCost{18, 115})
      .Case("objc_alloc_init", FastPathCost{18, 135})
      .Case("objc_opt_new", FastPathCost{18, 145})
      .Case("objc_opt_class", FastPathCost{18, referencedClass(Call.getArgOperand(0)) ? 20 : 45})
      .Case("objc_opt_self", FastPathCost{18, 35})
      .Case("objc_opt_isKindOfClass", FastPathCost{15, 60})
      .Case("objc_opt_respondsToSelector", FastPathCost{15, 90})
      .Case("object_getClass", FastPathCost{14, 44})
      .Case("objc_msg_lookup", FastPathCost{14, 75})
      .Case("class_isMetaClass", FastPathCost{14, 8})
      .Case("class_getInstanceSize", FastPathCost{14, 12})
      .Case("class_getSuperclass", FastPathCost{14, 6})
      .Default(std::nullopt);
}

} // namespace objcfast
