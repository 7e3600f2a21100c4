// Whether a method that is large, or has a loop, is worth inlining all the same.
#pragma once

#include "Model/Send.h"
#include "Speculate/MethodCopies.h"

namespace objcfast {

class Payoff {
public:
  Payoff(const MethodTable &Methods, const MethodCopies &Copies)
      : Methods(Methods), Copies(Copies) {}

  /// It is if the send is hot, or if an argument could then vanish. With `Hopes`, any object
  /// that another send returns is taken to be new.
  bool isWorthInlining(const Send &Sent, const llvm::Function &Callee, double Heat, bool Hopes);

  /// A larger one would be inlined only in part, which is slower than calling it.
  bool fitsWhole(const llvm::Function &Callee);

  /// With the methods that would be inlined into it.
  int expandedSizeOf(const llvm::Function &Callee);

private:
  bool mayVanish(llvm::Use &Passed, llvm::Argument &Parameter, bool Hopes) const;

  const MethodTable &Methods;
  const MethodCopies &Copies;
  llvm::DenseMap<const llvm::Function *, int> ExpandedSizes;
};

} // namespace objcfast
