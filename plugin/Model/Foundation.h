// Everything that the plugin assumes of Foundation. Each is a hint: a wrong one costs time, and
// never changes meaning.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace objcfast::foundation {

/// Its public classes stand for private subclasses, which override most methods and have no ARC.
inline bool owns(llvm::StringRef ClassOrProtocol) { return ClassOrProtocol.starts_with("NS"); }

/// A class that has no ivar but the isa, and whose -init does nothing.
inline bool isRootClass(llvm::StringRef Class) { return Class == "NSObject"; }

/// Short strings, numbers and dates are tagged pointers.
inline bool mayWellBeTagged(llvm::StringRef ClassOrProtocol) {
  return llvm::is_contained({"NSObject", "NSCopying", "NSString", "NSValue", "NSNumber", "NSDate"},
                            ClassOrProtocol);
}

/// Whether the selector is one by which programs raise an exception or fail an assertion.
inline bool reportsFailure(llvm::StringRef Selector) {
  return Selector == "raise" || Selector.starts_with("raise:format:") ||
         Selector.starts_with("handleFailureIn") || Selector == "doesNotRecognizeSelector:";
}

/// Whether a selector starts with this word, as the naming conventions count words.
inline bool startsWithWord(llvm::StringRef Selector, llvm::StringRef Word) {
  return Selector.consume_front(Word) && (Selector.empty() || !llvm::isLower(Selector.front()));
}

inline bool startsWithAny(llvm::StringRef Selector, std::initializer_list<llvm::StringRef> Words) {
  return llvm::any_of(Words, [=](llvm::StringRef Word) { return startsWithWord(Selector, Word); });
}

inline bool returnsRetained(llvm::StringRef Selector) {
  return startsWithAny(Selector, {"alloc", "copy", "init", "mutableCopy", "new"});
}

/// Whether a method that returns an object is named like one that finds it, rather than makes it.
inline bool findsObject(llvm::StringRef Selector) {
  return startsWithAny(Selector, {"object", "first", "last", "top", "peek", "shared", "default",
                                  "current", "find", "lookup"}) ||
         Selector.contains("AtIndex") || Selector.contains("ForKey");
}

/// Whether a read-only property is named like a question or a conversion, rather than like a field.
inline bool isComputed(llvm::StringRef Getter) {
  return startsWithAny(Getter, {"is", "has", "can"}) || Getter.ends_with("Value");
}

/// A method that only computes a number is named by a noun or a question, and others by a verb.
inline bool isCommand(llvm::StringRef Selector) {
  return startsWithAny(Selector, {"add",   "advance", "append", "apply",   "consume", "dequeue",
                                  "do",    "execute", "handle", "insert",  "load",    "next",
                                  "parse", "perform", "pop",    "process", "push",    "put",
                                  "read",  "remove",  "run",    "scan",    "send",    "set",
                                  "take",  "try",     "update", "visit",   "write"});
}

/// A class that only the whole of Foundation has.
inline constexpr llvm::StringLiteral TelltaleClass = "NSArray";

} // namespace objcfast::foundation
