// A virtual object has one name at a time. Where a phi would give it a second, its edge gets a copy
// of the code in which both are used, and there the two are the same.
//
//     %a        %b                     %a              %b
//       ╲      ╱                    retain %a       retain %b
//   %c = phi %a, %b                 release %a      release %a
//      retain %c          =>        release %b      release %b
//      release %a                         ╲          ╱
//      release %b                       %c = phi %a, %b
#pragma once

#include "Escape/VirtualObject.h"

namespace objcfast {

/// Makes the copies that pay and do not overlap, and takes their size in bytes from `Room`. Returns
/// whether there were any.
bool copyTails(llvm::ArrayRef<Family> Families, const MethodTable &Methods, int &Room);

} // namespace objcfast
