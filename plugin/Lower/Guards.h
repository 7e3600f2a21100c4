// Turns guards into tests of their sites.
#pragma once

#include "Lower/Sends.h"

namespace objcfast {

class GuardLowering {
public:
  GuardLowering(FastPaths &Paths, Sites &Emitted) : Paths(Paths), Emitted(Emitted) {}

  /// Must see every guard of a function before the first is lowered.
  void note(llvm::CallBase &Test);

  /// Whether the guard is in a chain of guesses for one receiver.
  bool isOneOfSeveral(const llvm::CallBase &Test) const { return Chained.contains(&Test); }

  /// What may be in line is the counting of its misses.
  void lower(llvm::CallBase &Test, SendChoices Chosen);

private:
  FastPaths &Paths;
  Sites &Emitted;
  llvm::SmallPtrSet<const llvm::CallBase *, 16> Chained;
  /// By the last guard of each chain: the list of its sites.
  llvm::DenseMap<const llvm::CallBase *, llvm::Constant *> Lists;
};

} // namespace objcfast
