// What dispatch must know before the first send.
#include "dispatch/lookup.h"

#ifdef __x86_64__
#include <cpuid.h>

bool processor_has_avx, processor_tracks_use;
#endif

const char LAYOUT_SYMBOL;

void dispatch_init(void) {
#ifdef __x86_64__
  unsigned eax, ebx, ecx, edx;
  __builtin_cpu_init();
  processor_has_avx = __builtin_cpu_supports("avx");
  processor_tracks_use = __get_cpuid_count(0xd, 1, &eax, &ebx, &ecx, &edx) && eax & 1 << 2;
#endif
  initialization_init();
}
