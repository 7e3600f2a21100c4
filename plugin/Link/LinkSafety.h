// Makes what Clang emits for the GNUstep ABI link and load under every linker and link mode.
//
// The drivers get the same from the start object; this pass serves a bare -fplugin.

#pragma once

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace objcfast {

/// For every optimisation level.
void registerLinkSafety(llvm::PassBuilder &Builder);

} // namespace objcfast
