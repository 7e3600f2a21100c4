// Requests: a caller that knows its callee passes a number in place of _cmd, and so spares both of
// them some counting. See abi/site_kinds.h.
#pragma once

#include "Inline/MethodNotes.h"

#include "llvm/IR/IRBuilder.h"

namespace objcfast {

/// Whether the method has no use for _cmd. If so it is readied for tests of it.
bool openToRequests(llvm::Function &Body);

/// Whether the method being built into was called with this request.
llvm::Value *emitRequestTest(llvm::IRBuilderBase &Builder, request Request);

/// Makes an open method honour REQUEST_RETAINED_RESULT, if it can.
bool offerRetainedResult(llvm::Function &Body, bool ReturnsObject);

/// Marks the calls during which the caller holds a reference to every pointer argument. It must see
/// the retains and releases before any is removed or inlined.
void markHeldArguments(llvm::Function &Caller, const MethodTable &Methods);

/// Has the function's calls make every request that they can of callees known to honour it.
void makeRequests(llvm::Function &Caller,
                  const llvm::DenseMap<const llvm::Function *, MethodNote> &Notes);

/// Gives the method's returns the exact form in which the inliner cancels their autorelease against
/// the caller's retain. In any other, the result would linger in the pool.
void prepareReturnsForInlining(llvm::Function &Body);

/// Puts each objc_autoreleaseReturnValue directly before a return of its own. Merged returns would
/// otherwise keep it from being the tail call that the hand-off needs.
void restoreReturnTailCalls(llvm::Function &F);

} // namespace objcfast
