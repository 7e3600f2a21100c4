// Which vector registers the messengers must save on a cache miss.
#include "dispatch/lookup.h"

#ifdef __x86_64__
#include <sys/platform/x86.h>

bool processor_has_avx, processor_tracks_use;

// Not CPU_FEATURE_ACTIVE, which a tunable can turn off while the program still uses AVX.
__attribute__((target("xsave"))) static bool system_enables_avx(void) {
  enum { AVX_STATE = 1 << 2 };
  return CPU_FEATURE_PRESENT(OSXSAVE) && __builtin_ia32_xgetbv(0) & AVX_STATE;
}
#else
#include <sys/auxv.h>

bool processor_has_sve;
#endif

void processor_features_init(void) {
#ifdef __x86_64__
  // glibc has asked the processor already, and in a virtual machine each question is a trap.
  processor_has_avx = system_enables_avx();
  processor_tracks_use = CPU_FEATURE_PRESENT(XGETBV_ECX_1);
#else
  processor_has_sve = getauxval(AT_HWCAP) & HWCAP_SVE;
#endif
}
