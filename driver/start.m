// Linked first into every image, and never with LTO.
//
// For an empty file Clang emits a null entry in each Objective-C section, so the section bounds
// exist whatever the optimiser or linker discards. It also emits the constructor that loads the
// image. The linker keeps this copy, to which the build gives a priority ahead of any program's.
#include "../runtime/abi/unwinder.h"
#include <objc/objc-arc.h>

#pragma weak _Unwind_Backtrace

__attribute__((constructor)) static void show_unwinder(void) {
  objcfast_meet_unwinder(_Unwind_Backtrace);
}

// libdispatch calls these around the blocks that it runs, if the image is linked with it.
__attribute__((weak)) extern void *(*_dispatch_begin_NSAutoReleasePool)(void);
__attribute__((weak)) extern void (*_dispatch_end_NSAutoReleasePool)(void *);

__attribute__((constructor)) static void give_dispatch_pools(void) {
  if (&_dispatch_begin_NSAutoReleasePool && !_dispatch_begin_NSAutoReleasePool) {
    _dispatch_end_NSAutoReleasePool = objc_autoreleasePoolPop;
    _dispatch_begin_NSAutoReleasePool = objc_autoreleasePoolPush;
  }
}
