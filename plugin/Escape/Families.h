// Groups a function's new objects with the phis through which they can pass while virtual.
#pragma once

#include "Escape/VirtualObject.h"

namespace objcfast {

/// `ShapeOf` gives null for a creation that must stay. Each of the others is in one family.
llvm::SmallVector<Family> findFamilies(llvm::Function &F, const MethodTable &Methods,
                                       llvm::function_ref<const Shape *(llvm::CallBase &)> ShapeOf);

} // namespace objcfast
