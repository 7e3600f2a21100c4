// Groups a function's new objects with the phis through which they can pass while virtual.
#pragma once

#include "Escape/VirtualObject.h"

namespace objcfast {

/// Makes branches of the selects that new objects may pass through.
void unfoldSelects(llvm::Function &F);

enum class Phis { All, ThosePaying };

/// `ShapeOf` gives null for a creation that must stay. Each of the others is in one family, which
/// is settled.
llvm::SmallVector<Family, 0>
findFamilies(llvm::Function &F, const MethodTable &Methods,
             const llvm::BlockFrequencyInfo &Frequencies,
             llvm::function_ref<const Shape *(llvm::CallBase &)> ShapeOf, Phis Wanted);

/// Works out what each phi may be, and from which edges it inherits. It is to be done again after
/// any change to the function.
void settle(Family &Kin, const MethodTable &Methods);

} // namespace objcfast
