// Says which values may be names for one object. A phi or a select joins names, and where two have
// been compared LLVM may have put one in place of the other.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"

namespace objcfast {

class Webs {
public:
  explicit Webs(llvm::Function &F);

  /// The same for all the names of a web. Null for a value that is never counted under any name.
  const llvm::Value *of(const llvm::Value *V) const { return Leaders.lookup(V); }

private:
  llvm::DenseMap<const llvm::Value *, const llvm::Value *> Leaders;
};

} // namespace objcfast
