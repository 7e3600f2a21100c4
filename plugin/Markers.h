// Markers carry a fact about a class from the AST to a pass, inside the IR.
//
// A marker is a variable in llvm.metadata, so it never reaches an object file. Its name is the
// fact: the kind, the class and the details, separated by spaces.

#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace objcfast {

namespace marker {
/// The symbols of methods that the class or one of its categories defines.
inline constexpr llvm::StringLiteral Methods = ".objcfast.methods";
/// The weakly imported ancestors without which the class does not exist.
inline constexpr llvm::StringLiteral WeakAncestors = ".objcfast.weak-ancestors";
/// The place of an ivar in the class's list, and the logarithm of its alignment.
inline constexpr llvm::StringLiteral AlignedIvar = ".objcfast.aligned-ivar";
} // namespace marker

struct Marker {
  std::string Class;
  std::vector<std::string> Details;
};

/// Reads the markers of one kind, and removes them.
std::vector<Marker> takeMarkers(llvm::Module &M, llvm::StringRef Kind);

} // namespace objcfast
