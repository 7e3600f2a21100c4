// SVE arguments, and the registers that a vector method must keep, survive a lookup that overwrites
// them.
// REQUIRES: aarch64
// RUN: %cc -O2 %s -o %t && %run %t
// RUN: %if !native %{ env QEMU_CPU=cortex-a72 %run %t %}
#ifdef __aarch64__ // For the linter.
#import <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

#include "check.h"

#include <arm_sve.h>
#include <sys/auxv.h>

#define SVE __attribute__((target("sve")))
#define VECTOR_PCS __attribute__((aarch64_vector_pcs))

static SVE long sum(id self, SEL command, svbool_t lanes, svint64_t vector) {
  return svaddv(lanes, vector);
}

static VECTOR_PCS void do_nothing(id self, SEL command) {}

static SVE NOINLINE void overwrite_sve(void) {
  __asm__ volatile("mov z0.d, #0; mov z8.d, #0; pfalse p0.b; pfalse p5.b" ::
                       : "z0", "z8", "p0", "p5");
}

@interface Lazy : NSObject
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  BOOL is_sum = sel_isEqual(selector, sel_registerName("sum"));
  class_addMethod(self, selector, is_sum ? (IMP)sum : (IMP)do_nothing, "");
  __asm__ volatile("movi v20.2d, #0" ::: "v20");
  if (is_sum)
    overwrite_sve();
  return YES;
}
@end

static SVE NOINLINE void check_sve(id lazy, SEL selector) {
  register svint64_t kept __asm__("z8") = svdup_s64(5);
  register svbool_t lanes __asm__("p5") = svptrue_b64();
  __asm__ volatile("" : "+w"(kept), "+Upa"(lanes));
  long result = ((__typeof__(sum) *)objc_msgSend)(lazy, selector, svptrue_b64(), svdup_s64(3));
  __asm__ volatile("" : "+w"(kept), "+Upa"(lanes));
  CHECK_EQ(result + svaddv(lanes, kept), 8 * svcntd());
}

static NOINLINE void check_neon(id lazy, SEL selector) {
  typedef long Pair __attribute__((vector_size(16)));
  register Pair kept __asm__("v20") = {1, 2};
  __asm__ volatile("" : "+w"(kept));
  ((void(VECTOR_PCS *)(id, SEL))(void *)objc_msgSend)(lazy, selector);
  __asm__ volatile("" : "+w"(kept));
  CHECK_EQ(kept[0] + kept[1], 3);
}

int main(void) {
  id lazy = [Lazy new];
  check_neon(lazy, sel_registerName("nothing"));
  if (getauxval(AT_HWCAP) & HWCAP_SVE)
    check_sve(lazy, sel_registerName("sum"));
  [lazy release];
}
#endif
