// Recognises a message send in the IR.
#pragma once

#include "Inline/MethodTable.h"

#include "llvm/IR/Instructions.h"

#include <optional>

namespace objcfast {

struct Send {
  llvm::CallBase *Call;
  /// For a send to super: the objc_msg_lookup_super call, and the class that it starts at.
  llvm::CallInst *SuperLookup;
  llvm::Value *SuperClass;
  bool ReturnsInMemory;

  static std::optional<Send> match(llvm::Instruction &I);

  unsigned selectorIndex() const { return commandIndex(ReturnsInMemory); }
  llvm::Value *receiver() const { return Call->getArgOperand(selectorIndex() - 1); }
  llvm::Value *selector() const { return Call->getArgOperand(selectorIndex()); }
  llvm::StringRef name() const;
  unsigned argumentCount() const { return Call->arg_size() - selectorIndex() - 1; }

  /// Whether ARC retains the result straight after the call.
  bool retainsResult() const;

  /// Whether calling the function directly would pass and return everything as the send does.
  bool fits(const llvm::Function &Body) const;
};

/// Whether the call carries ARC's retain of its result.
bool hasAttachedRetain(const llvm::CallBase &Call);

} // namespace objcfast
