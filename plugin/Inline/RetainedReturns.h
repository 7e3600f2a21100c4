// Lets a caller that knows its callee skip the autorelease of a result and the retain after it. The
// caller passes RETAINED_RESULT_REQUEST in place of _cmd; see abi/site_kinds.h.
#pragma once

#include "Inline/MethodNotes.h"

namespace objcfast {

/// Makes the method honour the request, if it has no use for _cmd and always autoreleases its
/// result.
bool offerRetainedReturn(llvm::Function &Body);

/// Has the function's calls make the request of every callee that is known to honour it.
void requestRetainedReturns(llvm::Function &Caller,
                            const llvm::DenseMap<const llvm::Function *, MethodNote> &Notes);

/// Gives the method's returns the exact form in which the inliner cancels their autorelease against
/// the caller's retain. In any other, the result would linger in the pool.
void prepareReturnsForInlining(llvm::Function &Body);

/// Puts each objc_autoreleaseReturnValue directly before a return of its own. Merged returns would
/// otherwise keep it from being the tail call that the hand-off needs.
void restoreReturnTailCalls(llvm::Function &F);

} // namespace objcfast
