// How much a module's code may grow, and what each piece of code costs.
#pragma once

#include "llvm/IR/InstrTypes.h"

#include <optional>

namespace objcfast {

/// Roughly how many bytes of machine code it becomes.
int estimateSize(const llvm::Instruction &I);
int estimateSize(const llvm::Function &F);

/// In one step. Each adds blocks, and LLVM's time grows with the square of a function's blocks.
inline constexpr unsigned MostChangesToAFunction = 400;

/// Both passes spend from one allowance, which is a share of what the module would otherwise take.
class Budget {
public:
  explicit Budget(unsigned GrowthPercent) : GrowthPercent(GrowthPercent) {}

  /// Call these around each pass. In between LLVM is taken to shrink or grow our code and the
  /// user's alike.
  void open(const llvm::Module &M);
  void close(const llvm::Module &M);

  /// Takes the bytes if they are there. A negative number gives them back.
  bool spend(int Bytes);

  /// The same for a change to this function, which may also have had too many.
  bool spendIn(const llvm::Function &F, int Bytes);

private:
  unsigned GrowthPercent;
  double OriginalShare = 1, OriginalSize = 0, Left = 0;
  llvm::DenseMap<const llvm::Function *, unsigned> Changes; ///< Since open().
};

struct FastPathCost {
  /// Estimates: tenths of a nanosecond saved on each call, and bytes of code added.
  int Gain, Growth;
};

/// Nothing if there is no fast path for the call.
std::optional<FastPathCost> fastPathCost(const llvm::CallBase &Call);

} // namespace objcfast
