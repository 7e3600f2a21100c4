// Where an object has escaped on one branch, the other must not join it before the object's end.
//
//      br %keep                         br %keep
//     ╱        ╲                       ╱        ╲
// store %v      │                  store %v      │
//     ╲        ╱           =>         │          │
//     release %v                   release %v   release %v
#pragma once

#include "Escape/VirtualObject.h"

namespace objcfast {

/// For a family of one. Gives the paths on which it comes to the join still virtual a copy of the
/// rest of its life, if that is short and lets it stay virtual. Returns whether it did.
bool copyTail(const Family &Kin, llvm::BasicBlock &Join, const MethodTable &Methods);

} // namespace objcfast
