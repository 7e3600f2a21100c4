// __attribute__((annotate("objcfast-off"))) turns the plugin off for a function.
//
// The rewrite stage reads the annotation from the AST. IR passes read a function attribute of the
// same name, which markOptedOutFunctions sets before any of them runs.

#ifndef OBJCFAST_OPTOUT_H
#define OBJCFAST_OPTOUT_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace objcfast {

inline constexpr llvm::StringLiteral OptOutName = "objcfast-off";

/// Returns whether the module changed.
bool markOptedOutFunctions(llvm::Module &M);

} // namespace objcfast

#endif
