// An image linked with -static-libgcc has its own copy of the unwinder. A personality routine then
// works, through one copy, on frames that another is walking. That is sound, but a copy aborts
// unless it has begun a walk of its own before, which is when it learns the sizes of the registers.
#pragma once

#include <unwind.h>

/// The start object passes its image's _Unwind_Backtrace, or null.
__attribute__((visibility("default"))) void
objcfast_meet_unwinder(typeof(_Unwind_Backtrace) *backtrace);
