// Has ThinLTO bring each file the methods that its sends may reach. See Model/Offers.h.
#pragma once

#include "llvm/IR/Module.h"

namespace objcfast {

/// Offers the module's classes and methods, and asks for those that it uses.
void makeOffers(llvm::Module &M);

/// Removes the module's own offers and the imported ones.
void removeOffers(llvm::Module &M);

} // namespace objcfast
