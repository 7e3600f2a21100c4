// Offers carry one file's classes and methods to the others under ThinLTO, which imports only
// functions. Link/Offers.cpp writes them, and MethodTable reads those that have arrived.
//
// An offer is a function that nothing calls. Its attributes hold facts, and it stores the globals
// that it speaks of, which makes the linker keep and export them:
//
//   define @objcfast.offer.class.Box() "class"="Box" "superclass"="NSObject" "size"="8"
//                                      "__objc_ivar_offset_Box._extent"="0" {
//     store volatile @._OBJC_REF_CLASS_Box
//   define @objcfast.offer._i_Box__area() "owner"="-Box" {
//     store volatile @_i_Box__area
//     store volatile @.objc_selector_area
#pragma once

#include "llvm/ADT/StringRef.h"

namespace objcfast::offer {

inline constexpr llvm::StringLiteral Prefix = "objcfast.offer.";

// A class whose layout cannot be foreseen has no size.
inline constexpr llvm::StringLiteral Class = "class", Superclass = "superclass", Size = "size";
inline constexpr llvm::StringLiteral Owner = "owner", InCategory = "in-category";

/// On a selector's record, of which another file may get only the declaration.
inline constexpr llvm::StringLiteral SelectorName = "objcfast-name",
                                     SelectorTypes = "objcfast-types";

} // namespace objcfast::offer
