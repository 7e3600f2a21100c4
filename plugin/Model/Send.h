// Recognises a message send in the IR.
//
// While the optimiser runs, a send to super is one call, which names the class that it starts at:
//
//   call @objcfast.send_super(ptr %self, ptr @selector, ...) [ "objcfast.super"(ptr %start) ]
#pragma once

#include "Model/MethodTable.h"

#include "llvm/IR/IRBuilder.h"

#include <optional>

namespace objcfast {

inline constexpr llvm::StringLiteral SuperBundle = "objcfast.super";

struct Send {
  llvm::CallBase *Call;
  llvm::Value *SuperClass; ///< Null unless it is to super.
  bool ReturnsInMemory;

  static std::optional<Send> match(llvm::Value &V);

  unsigned selectorIndex() const { return commandIndex(ReturnsInMemory); }
  llvm::Value *receiver() const { return Call->getArgOperand(selectorIndex() - 1); }
  llvm::Constant *selector() const {
    return llvm::cast<llvm::Constant>(Call->getArgOperand(selectorIndex()));
  }
  llvm::StringRef name() const { return selectorName(selector()); }
  unsigned argumentCount() const { return Call->arg_size() - selectorIndex() - 1; }

  /// One of the hints in Model/Attributes.h.
  bool has(llvm::StringRef Hint) const { return Call->hasFnAttr(Hint); }
  llvm::StringRef hint(llvm::StringRef Hint) const {
    return Call->getFnAttr(Hint).getValueAsString();
  }

  /// Whether ARC retains the result straight after the call.
  bool retainsResult() const;

  /// Whether calling the function directly would pass and return everything as the send does.
  bool fits(const llvm::Function &Body) const;
};

/// What Clang has noted on a send of any form; empty for other instructions.
llvm::StringRef selectorSentBy(const llvm::Instruction &I);

/// A program may also call objc_msg_lookup_super itself.
bool isLookupForSend(const llvm::CallBase &Lookup);

/// The receiver of a send, or of an allocation or type test that stands for one; otherwise null.
llvm::Value *receiverOf(llvm::Value &V);

/// Whether the arguments, and that many more words, fit the registers of every processor.
bool passesOnlyRegisters(const llvm::CallBase &Call, unsigned MoreWords);

/// Whether the call carries ARC's retain of its result.
bool hasAttachedRetain(const llvm::CallBase &Call);

/// Puts a call with other bundles in the place of this one.
llvm::CallBase *replaceBundles(llvm::CallBase &Call,
                               llvm::ArrayRef<llvm::OperandBundleDef> Bundles);
llvm::CallBase *dropBundle(llvm::CallBase &Call, llvm::StringRef Tag);

inline constexpr llvm::StringLiteral AttachedRetainBundle = "clang.arc.attachedcall";

} // namespace objcfast
