// What a profile says that a send has reached. It is kept in an attribute of the call:
//
//   "objcfast-reached"="1000 nil:100 _i_Box__area:700 _i_Disc__area:150"
#pragma once

#include "llvm/IR/InstrTypes.h"

namespace objcfast {

struct Reached {
  struct Target {
    llvm::StringRef Symbol;
    uint64_t Count;
  };

  uint64_t Total = 0, Nil = 0; ///< The total is 0 if nothing is known.
  llvm::SmallVector<Target, 2> Targets;

  static Reached of(const llvm::CallBase &Call);
  void attachTo(llvm::CallBase &Call) const;

  [[nodiscard]] double shareOf(uint64_t Count) const {
    return static_cast<double>(Count) / static_cast<double>(Total);
  }
};

} // namespace objcfast
