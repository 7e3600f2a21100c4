// Estimates of how often code runs, which decide where it may grow.
#pragma once

#include "Model/MethodTable.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/PassManager.h"

#include <cmath>

namespace objcfast {

/// How much a change is worth for its size. Estimates of heat are overconfident, above all since a
/// method with no loop is often called from one in another file, so they count for their root.
inline double worth(double Heat, int Gain, int Growth) {
  return std::sqrt(Heat) * Gain / std::max(Growth, 1);
}

/// Below this share of its function's heat, a block is on some slow path.
inline constexpr double ColdShare = 0.02;

/// A synthesised accessor is mostly bypassed by guards. Code this cold is left as it is even when
/// there is room.
inline constexpr double AccessorHeat = 1.0 / 256;

/// How often the instruction runs, or the branch goes to that successor, on the function's own
/// scale.
double frequencyOf(const llvm::BlockFrequencyInfo &Frequencies, const llvm::Instruction &I,
                   int Successor = -1);

double frequencyOf(const llvm::BlockFrequencyInfo &Frequencies, const llvm::BasicBlock &From,
                   const llvm::BasicBlock &To);

/// How often a phi takes this value.
double frequencyOf(const llvm::BlockFrequencyInfo &Frequencies, const llvm::Use &Incoming);

/// Relative execution counts. Loops and branch weights give them within a function; calls, and
/// sends of a method's selector, carry them from one function to the next, unless a profile
/// has counted the function's entries.
class Heat {
public:
  Heat(llvm::Module &M, const MethodTable &Methods, llvm::FunctionAnalysisManager &Analyses);

  /// For a block that existed when the estimate was made.
  double of(const llvm::BasicBlock &Block) const {
    return OfFunction.lookup(Block.getParent()) * PerEntry.lookup(&Block);
  }

  /// For each call of its function.
  double shareOf(const llvm::BasicBlock &Block) const { return PerEntry.lookup(&Block); }

  bool isCold(const llvm::BasicBlock &Block) const {
    return of(Block) <= AccessorHeat || shareOf(Block) < ColdShare;
  }

private:
  llvm::DenseMap<const llvm::Function *, double> OfFunction;
  llvm::DenseMap<const llvm::BasicBlock *, double> PerEntry;
};

} // namespace objcfast
