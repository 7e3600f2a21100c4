// The plugin's IR stage: guarded inlining of sends, and the runtime's fast paths.
#pragma once

#include "SourceFacts.h"

#include <memory>

namespace llvm {
class PassBuilder;
}

namespace objcfast {

void registerInlinePasses(llvm::PassBuilder &Builder,
                          const std::shared_ptr<const SourceFacts> &Facts);

} // namespace objcfast
