// Vector arguments of each width that the processor has survive a lookup that overwrites their
// registers, also when their upper parts are zero and so need no saving.
// REQUIRES: x86_64
// RUN: %check_program
// RUN: %check_program -mavx2
// RUN: %check_program -mavx512f
#import <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

#include "check.h"

// Assembly, because the compiler would clear the upper parts behind it.
#ifdef __AVX512F__
enum { LANES = 8 };
#define FEATURE "avx512f"
#define OVERWRITE "vpternlogd $255, %zmm0, %zmm0, %zmm0"
#define CLEAR_UPPER_PARTS "vzeroupper"
#elif defined(__AVX2__)
enum { LANES = 4 };
#define FEATURE "avx2"
#define OVERWRITE "vpcmpeqd %ymm0, %ymm0, %ymm0"
#define CLEAR_UPPER_PARTS "vzeroupper"
#else
enum { LANES = 2 };
#define FEATURE "sse2"
#define OVERWRITE "pcmpeqd %xmm0, %xmm0"
#define CLEAR_UPPER_PARTS ""
#endif

typedef long Vector __attribute__((vector_size(LANES * sizeof(long))));

static long sum(id self, SEL command, Vector first, Vector second) {
  return __builtin_reduce_add(first) + 100 * __builtin_reduce_add(second);
}

@interface Lazy : NSObject
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  class_addMethod(self, selector, (IMP)sum, "");
  __asm__ volatile(OVERWRITE);
  return YES;
}
@end

static NOINLINE void check_arguments(id lazy, SEL full, SEL zero) {
  __typeof__(sum) *send = (void *)objc_msgSend;
  Vector none = {0};
  CHECK_EQ(send(lazy, full, none + 1, none + 2), 201 * LANES);
  __asm__ volatile(CLEAR_UPPER_PARTS);
  CHECK_EQ(send(lazy, zero, none, none), 0);
}

int main(void) {
  id lazy = [Lazy new];
  if (__builtin_cpu_supports(FEATURE))
    check_arguments(lazy, sel_registerName("full"), sel_registerName("zero"));
  [lazy release];
}
