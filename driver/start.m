// Linked first into every image, and never with LTO.
//
// For an empty file Clang emits a null entry in each Objective-C section, so the section bounds
// exist whatever the optimiser or linker discards. It also emits the constructor that loads the
// image. The linker keeps this copy, to which the build gives a priority ahead of any program's.
#include "../runtime/abi/unwinder.h"

#pragma weak _Unwind_Backtrace

__attribute__((constructor)) static void show_unwinder(void) {
  objcfast_meet_unwinder(_Unwind_Backtrace);
}
