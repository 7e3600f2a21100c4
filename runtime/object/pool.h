// Autorelease pools: one stack of objects for each thread. A token is a height in that stack, so it
// stays harmless after it has been popped.
//
// A result gets from its callee to the caller's objc_retainAutoreleasedReturnValue in one of two
// ways. If the callee returns straight into the usual code for a claim, the object waits beside the
// stack, and the next use of the pool moves it there if no claim came. Otherwise it is
// autoreleased, and the claim takes the top entry back if object/open_calls.h shows that this very
// call made it.
#pragma once

#include "abi/metadata.h"

void pools_init(void);
