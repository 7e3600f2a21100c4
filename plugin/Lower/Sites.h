// Emits the sites of abi/site.h.
#pragma once

#include "Model/Guard.h"

#include <map>

namespace objcfast {

/// In bytes, on every target.
inline constexpr size_t Word = 8;

class Sites {
public:
  explicit Sites(llvm::Module &M) : M(M) {}

  /// Guards that expect the same share a site.
  llvm::GlobalVariable *siteFor(llvm::ArrayRef<Expectation> Expected);

private:
  llvm::Module &M;
  std::map<llvm::SmallVector<uintptr_t>, llvm::GlobalVariable *> Emitted;
};

} // namespace objcfast
