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

/// How nil and tagged receivers are kept from a guard, which follows the pointer.
enum class ReceiverTest {
  None,   ///< The receiver is known to be neither.
  Shared, ///< Once on entry: for a parameter with several sends.
  Own,
};

struct SendPlan {
  /// To be guarded in this order. With none, the method cache is probed in line.
  llvm::SmallVector<SendCase, 2> Cases;
  /// Estimates: tenths of a nanosecond saved on each send, and bytes of code added.
  int Gain, Growth;
  ReceiverTest Test = ReceiverTest::Own;
  bool ServesTagged = false; ///< Otherwise a tagged receiver goes to the messenger.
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
