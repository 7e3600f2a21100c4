// The hints that the rewrite stage gathers for the IR stage.

#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <string>

namespace objcfast {

/// What the source says of this file's sends and the IR does not. These are hints: a wrong one
/// costs time and never changes meaning.
struct SourceFacts {
  /// Selectors of sends that resolve to a declared property's accessor.
  llvm::StringSet<> PropertyGetters, PropertySetters;
  /// Those of the setters that store without retaining.
  llvm::StringSet<> AssigningSetters;
  /// By selector: whether Foundation declares the method for every such send here.
  llvm::StringMap<bool> IsFoundations;
  /// Selectors of sends whose receiver may well be a tagged pointer.
  llvm::StringSet<> SentToTagged;
  /// For "-selector" or "+selector": the classes whose interfaces declare it for some send here.
  llvm::StringMap<llvm::SmallVector<std::string, 2>> DeclaringClasses;
};

} // namespace objcfast
