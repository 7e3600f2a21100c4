// Autorelease pools: one stack of objects for each thread. A token is a height in that stack, so it
// stays harmless after it has been popped.
//
// A returned object waits beside the stack, with the address that it was returned to. The caller's
// objc_retainAutoreleasedReturnValue takes it over if it is the very next call; otherwise the next
// use of the pool moves it onto the stack.
#pragma once

#include "abi/metadata.h"

void pools_init(void);
