// Copies of the methods and blocks that may be inlined, taken before any has guards of its own.
// Each place that a method is inlined into then makes its own guesses, from what it knows of the
// arguments.
#pragma once

#include "Model/Heat.h"

namespace objcfast {

class MethodCopies {
public:
  MethodCopies(llvm::Module &M, const MethodTable &Methods, const Heat &Estimate);
  MethodCopies(const MethodCopies &) = delete;
  MethodCopies &operator=(const MethodCopies &) = delete;
  ~MethodCopies();

  /// Why the method must keep a frame of its own; empty if it need not.
  llvm::StringRef obstacle(const llvm::Function &Callee, const llvm::Function &Caller) const;

  /// For a method with no obstacle.
  llvm::Function &of(const llvm::Function &Callee) const { return *Copies.at(&Callee).Body; }

  /// How often a call that came from a copy runs for each call of the method. It may be asked once.
  static double takeShare(llvm::CallBase &Inlined);

private:
  struct Copy {
    llvm::Function *Body;
    llvm::StringRef Obstacle;
  };
  llvm::DenseMap<const llvm::Function *, Copy> Copies;
};

} // namespace objcfast
