// Where a profile keeps the methods that sends have reached.
//
// LLVM profiles the targets of indirect calls, and to it a send is a direct call. So each function
// with sends gets a second record, in LLVM's own format, with one "indirect call" for each send.
// The record is the same for both kinds of instrumentation, and llvm-profdata needs to know
// nothing.
#pragma once

#include "Model/Send.h"

namespace objcfast {

inline constexpr llvm::StringLiteral RecordPrefix = "objcfast.sends;";

struct SendRecord {
  std::string Name;
  uint64_t Hash; ///< Of the selectors, so that a stale record is not found.
  llvm::SmallVector<Send> Sends;

  /// For a function that is still as Clang left it.
  static SendRecord of(llvm::Function &F);
};

} // namespace objcfast
