// Guesses what a send or an allocation will reach. It changes nothing.
#pragma once

#include "Model/Send.h"

namespace objcfast {

/// The class of a receiver as far as the IR shows it, and whether it may be a subclass instead.
struct ReceiverClass {
  ClassSide Class;
  bool IsExact;
};

/// Where the fast copy gets the object from, as far as that is one place.
llvm::Value *fastSourceOf(llvm::Value *Object);

/// For a call that receiverOf() recognises.
std::optional<ReceiverClass> classOfReceiver(llvm::CallBase &Call, const MethodTable &Methods);

struct Candidate {
  const Method *Reached;
  double Share; ///< Of the sends to objects.
};

struct Guess {
  enum { None, KnownMethods, PlainAccessor, RootInit } Reaches = None;
  llvm::SmallVector<Candidate, 1> Candidates; ///< The likeliest first.
  unsigned Form = 0;                          ///< enum accessor
  /// The class that the receiver is sure to belong to for the guess to be right; empty if in
  /// doubt.
  std::string Family;
};

/// Whether the send is likely to reach methods that only read. See Model/Query.h.
bool isProbablyQuery(const Send &Sent, const MethodTable &Methods);

Guess guessTarget(const Send &Sent, const MethodTable &Methods);

} // namespace objcfast
