// A query is a send to a method that only reads. The caller need keep nothing alive for it, and its
// guards go on holding. The callee's query entry does no counting, and gives up before it would
// change anything or run unknown code; the caller then sends the message after all.
//
//   %answer = call {i1, T} @objcfast.query(ptr %receiver, ptr @selector, ..., i32 %depth)
//
// An object that it returns is borrowed from whatever the method read it from.
#pragma once

#include "Model/Functions.h"

namespace objcfast {

/// Work that is given up is done again, so this bounds how many times over.
inline constexpr unsigned DeepestQuery = 3;

/// The type of a method's query entry; null if a method of this type can have none.
llvm::FunctionType *queryTypeOf(const llvm::FunctionType &Method);

/// Caller and callee must agree on this, since they may disagree on the method's type.
uint32_t signatureOf(const llvm::FunctionType &Query, llvm::AttributeList Attributes);

inline std::string queryEntryName(const llvm::Function &Method) {
  return (symbolOf(Method) + ".query").str();
}

/// Null if it has none.
llvm::Function *queryEntryOf(const llvm::Function &Method);

} // namespace objcfast
