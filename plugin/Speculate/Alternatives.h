// What the fast copy does in place of each kind of call. Every function here leaves the original
// call behind a side exit.
#pragma once

#include "Speculate/Guess.h"
#include "Speculate/MethodCopies.h"

#include "llvm/ADT/StringMap.h"

namespace objcfast {

/// Tries each method in turn, and calls a copy of it. Returns those calls, to be inlined.
llvm::SmallVector<llvm::CallBase *>
callCandidates(const Send &Sent, llvm::ArrayRef<Candidate> Candidates, const MethodCopies &Copies);

/// Returns the calls that came with the callee.
llvm::SmallVector<llvm::CallBase *> inlineCall(llvm::CallBase &Call);

/// Reads or writes the ivar at the offset that the guard stores in `Offset`.
void accessIvar(const Send &Sent, const Guess &Target, llvm::GlobalVariable &Offset);

/// Asks the method's query entry.
void askQuery(const Send &Sent);

void skipRootInit(const Send &Sent, llvm::StringRef Family);

/// Takes a slot from the thread's bin. `Exactly` is null if the receiver may be a subclass. `Init`
/// is the method that [[X alloc] init] or [X new] is expected to go on to, or null for the root
/// class's. Returns the send of that, if any.
llvm::CallBase *allocateInline(llvm::CallBase &Call, ClassSide Receiver, const ClassLayout *Exactly,
                               const Method *Init);

/// For -class, -isKindOfClass: and -isMemberOfClass:.
void useRootMethod(llvm::CallBase &Call);

/// For the release of what a new object's ivar held before.
void assumeNil(llvm::CallBase &Release);

} // namespace objcfast
