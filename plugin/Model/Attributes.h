// The string attributes in which the passes keep what they know, so that the IR says it all.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace objcfast::attribute {

// On a send, from the source. These are hints: a wrong one costs time and never changes meaning.

/// It is a property's plain accessor. The value is one of the three below.
inline constexpr llvm::StringLiteral Property = "objcfast-property";
inline constexpr llvm::StringLiteral Strong = "strong", Assign = "assign", ReadOnly = "readonly";
inline constexpr llvm::StringLiteral Atomic = "objcfast-atomic";
inline constexpr llvm::StringLiteral Foundation = "objcfast-foundation";
inline constexpr llvm::StringLiteral MayBeTagged = "objcfast-tagged";
/// The classes that declare the method, such as "-View,+Factory". Also on a guard.
inline constexpr llvm::StringLiteral Declared = "objcfast-declared";
/// The receiver is self, in a method of this class.
inline constexpr llvm::StringLiteral SentToSelf = "objcfast-self";
/// See Model/Reached.h.
inline constexpr llvm::StringLiteral Reached = "objcfast-reached";

// On a call's argument or result. These are facts.

/// The callee does not take over the caller's reference to the argument.
inline constexpr llvm::StringLiteral Borrowed = "objcfast-borrowed";
/// The caller has a reference of its own to the argument for the whole call.
inline constexpr llvm::StringLiteral Held = "objcfast-held";
/// The result comes with a reference, which this function goes on to release.
inline constexpr llvm::StringLiteral Owned = "objcfast-owned";

/// On a guard: it is expected to fail for some receivers.
inline constexpr llvm::StringLiteral Uncertain = "objcfast-uncertain";
/// On a creation: the class, if it is certain.
inline constexpr llvm::StringLiteral Instance = "objcfast-instance-of";
/// On a creation: it has been moved to where the object escapes.
inline constexpr llvm::StringLiteral Delayed = "objcfast-delayed";

// On a function.

inline constexpr llvm::StringLiteral UsesARC = "objcfast-arc";
/// It is not C++, where a result may depend on its own address.
inline constexpr llvm::StringLiteral IsC = "objcfast-c";
/// A method that is too large to import, and does more than read.
inline constexpr llvm::StringLiteral Writes = "objcfast-writes";
/// A method whose final autorelease is left out until it is lowered.
inline constexpr llvm::StringLiteral AutoreleasesResult = "objcfast-autoreleases-result";
/// A method with no use for _cmd, which can therefore have a direct entry.
inline constexpr llvm::StringLiteral TakesRequests = "objcfast-takes-requests";
/// Its `noinline` is the optimiser's own. See Model/Functions.h.
inline constexpr llvm::StringLiteral HeldBack = "objcfast-held-back";
inline constexpr llvm::StringLiteral IsAccessor = "objcfast-accessor";
inline constexpr llvm::StringLiteral IsQueryEntry = "objcfast-query-entry";
inline constexpr llvm::StringLiteral HasGuards = "objcfast-guarded";
inline constexpr llvm::StringLiteral MayLoseObjects = "objcfast-may-lose-objects";
inline constexpr llvm::StringLiteral NeedsCleanup = "objcfast-lowered";

} // namespace objcfast::attribute
