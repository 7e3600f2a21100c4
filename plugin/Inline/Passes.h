// The plugin's IR stage: guarded inlining of sends, and the runtime's fast paths.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <memory>
#include <string>

namespace llvm {
class PassBuilder;
}

namespace objcfast {

/// What the source says of this file's sends and the IR does not. These are hints: a wrong one
/// costs time and never changes meaning.
struct SourceFacts {
  /// Selectors of sends that resolve to a declared property's accessor.
  llvm::StringSet<> PropertyGetters, PropertySetters;
  /// For "-selector" or "+selector": the classes whose interfaces declare it for some send here.
  llvm::StringMap<llvm::SmallVector<std::string, 2>> DeclaringClasses;
};

void registerInlinePasses(llvm::PassBuilder &Builder, std::shared_ptr<const SourceFacts> Facts);

} // namespace objcfast
