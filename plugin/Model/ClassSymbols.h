// The names that Clang gives a class's symbols: each is a prefix, followed by the class's name.

#pragma once

#include "llvm/ADT/StringRef.h"

namespace objcfast::symbol {

inline constexpr llvm::StringLiteral Class = "._OBJC_CLASS_";
inline constexpr llvm::StringLiteral Reference = "._OBJC_REF_CLASS_";
inline constexpr llvm::StringLiteral WeakReference = "._OBJC_WEAK_REF_CLASS_";
/// The entry from which the runtime loads the class.
inline constexpr llvm::StringLiteral LoadEntry = "._OBJC_INIT_CLASS_";
/// Goes on with ".ivar.encoding".
inline constexpr llvm::StringLiteral IvarOffset = "__objc_ivar_offset_";

} // namespace objcfast::symbol
