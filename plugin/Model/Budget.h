// How much a module's code may grow, and what each piece of code costs.
#pragma once

#include "llvm/IR/InstrTypes.h"

namespace objcfast {

/// Roughly how many bytes of machine code it becomes, with no fast path inlined.
int estimateSize(const llvm::Instruction &I);
int estimateSize(const llvm::Function &F);

/// The size that a module may reach. It is kept in the module, so that every pass spends from it.
class Budget {
public:
  /// Sets the limit from the module's present size.
  static void establish(llvm::Module &M, bool IsGenerous);
  static void remove(llvm::Module &M);

  /// Offers this share of the room that is left. Without a limit there is room for everything.
  Budget(const llvm::Module &M, double Share);

  bool has(int Bytes) const { return Bytes <= Left; }

  /// Takes the bytes if they are there, and the function has not had too many changes.
  bool spend(const llvm::Function &F, int Bytes);

private:
  double Left;
  llvm::DenseMap<const llvm::Function *, unsigned> Changes;
};

} // namespace objcfast
