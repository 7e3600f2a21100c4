// __attribute__((annotate("objcfast-off"))) turns the plugin off for a function.
//
// The rewrite stage reads the annotation from the AST. IR passes read a function attribute of the
// same name, which markOptedOutFunctions sets before any of them runs.

#pragma once

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace objcfast {

inline constexpr llvm::StringLiteral OptOutName = "objcfast-off";

/// Returns whether the module changed.
bool markOptedOutFunctions(llvm::Module &M);

/// Whether the IR stage may change the function's code. Options such as -Os also rule that out.
bool allowsOptimizer(const llvm::Function &F);

/// The same, for code that this module emits rather than imports.
bool mayOptimize(const llvm::Function &F);

} // namespace objcfast
