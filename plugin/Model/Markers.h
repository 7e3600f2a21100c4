// Markers carry a fact from the AST to a pass, inside the IR.
//
// A marker is a variable in llvm.metadata, so it never reaches an object file. Its name is the
// fact: the kind, its subject and the details, separated by spaces.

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
/// For a selector: the attributes of its sends, each as NAME=VALUE. See Model/Attributes.h.
inline constexpr llvm::StringLiteral Send = ".objcfast.send";
/// With no subject: the module is to be optimised, and every function gets these attributes.
inline constexpr llvm::StringLiteral Optimize = ".objcfast.optimize";
/// The subject is the kind of LTO.
inline constexpr llvm::StringLiteral PreparesForLTO = ".objcfast.lto";
inline constexpr llvm::StringLiteral Thin = "thin", Full = "full";
inline constexpr llvm::StringLiteral GeneratesProfile = ".objcfast.generate-profile";
/// The subject is the profile's path, in hexadecimal.
inline constexpr llvm::StringLiteral UsesProfile = ".objcfast.use-profile";
} // namespace marker

struct Marker {
  std::string Subject;
  std::vector<std::string> Details;
};

bool hasMarker(const llvm::Module &M, llvm::StringRef Kind);

/// Reads the markers of one kind, and removes them.
std::vector<Marker> takeMarkers(llvm::Module &M, llvm::StringRef Kind);

} // namespace objcfast
