// Decides what a send is likely to reach. It changes nothing.
#pragma once

#include "Inline/MethodNotes.h"
#include "Inline/Send.h"
#include "SourceFacts.h"

#include "llvm/IR/Dominators.h"

namespace objcfast {

struct SendCase {
  site_kind Kind;
  llvm::Function *Body; ///< For SITE_KNOWN_METHOD.
};

struct SendPlan {
  /// To be guarded in this order. With none, the method cache is probed in line.
  llvm::SmallVector<SendCase, 2> Cases;
  /// Estimates: tenths of a nanosecond saved on each send, and bytes of code added.
  int Gain, Growth;
  bool ReceiverIsPointer = false; ///< Neither nil nor tagged.
};

SendPlan planSend(const Send &Sent, const MethodTable &Methods, const SourceFacts &Facts,
                  const llvm::DominatorTree &Dominators);

/// The class of a receiver as far as the IR shows it, and whether it may be a subclass instead.
struct ReceiverClass {
  ClassSide Class;
  bool IsExact;
};
std::optional<ReceiverClass> classOfReceiver(const llvm::Value *Receiver,
                                             const MethodTable &Methods);

} // namespace objcfast
