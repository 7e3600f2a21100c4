// What dispatch must know before the first send.
#include "dispatch/lookup.h"

#ifdef __x86_64__
#include <cpuid.h>

bool processor_has_xsave;
#endif

const char LAYOUT_SYMBOL;

void dispatch_init(void) {
#ifdef __x86_64__
  unsigned eax, ebx, ecx, edx;
  processor_has_xsave = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_OSXSAVE;
#endif
  initialization_init();
}
