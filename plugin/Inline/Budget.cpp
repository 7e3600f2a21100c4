#include "Inline/Budget.h"

#include "Inline/FastPaths.h"
#include "Inline/Heat.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Even the smallest file has room for an allocation, a few sends and their releases.
constexpr double SmallestAllowance = 420;
constexpr int FrameSize = 16;

double sizeOf(const Module &M) {
  double Size = 1;
  for (const Function &F : M)
    if (!F.isDeclarationForLinker())
      Size += FrameSize + estimateSize(F);
  return Size;
}

} // namespace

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
