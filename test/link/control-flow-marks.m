// Everything that we link into an image is marked for CET or BTI, and has the landing pads, which
// the emulator enforces. The system's start files may be unmarked, so they are left out.
// UNSUPPORTED: sanitized-runtime
// DEFINE: %{marks} = %if x86_64 %{'IBT, SHSTK'%} %else %{'BTI, PAC'%}
// RUN: for file in objcfast-start.o libobjc.a libobjcfast-root.a \
// RUN:     %if x86_64 %{ libobjc.so libobjcfast-root.so %}; do \
// RUN:   llvm-readelf --notes %lib/$file | grep %{marks} || exit 1; done
// RUN: %cc -O2 -fPIC -shared -nostartfiles %s %lib/libobjcfast-root.a %lib/libobjc.a -o %t.so \
// RUN:   %if x86_64 %{ -fcf-protection %} %else %{ -mbranch-protection=standard \
// RUN:   -Wl,-z,force-bti,--wrap=__clear_cache %}
// RUN: llvm-readelf --notes %t.so | grep -E 'IBT, SHSTK|BTI'
// RUN: %clang %t.so -o %t && %run %t
#import <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

#include "check.h"

#ifdef __aarch64__
// libgcc may have no landing pads. This keeps its constructor out, and calls the rest directly.
__attribute__((visibility("hidden"))) char __aarch64_have_lse_atomics;
void __real___clear_cache(void *start, void *end);
void __wrap___clear_cache(void *start, void *end) { __real___clear_cache(start, end); }
#endif

@interface Lazy : NSObject
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  if (sel_isEqual(selector, sel_registerName("fail")))
    @throw self;
  IMP answer = imp_implementationWithBlock(^(id receiver) {
    return 42;
  });
  return class_addMethod(self, selector, answer, "i16@0:8");
}
@end

int main(void) {
  id lazy = [Lazy new], caught = nil;
  CHECK_EQ(SEND(int, lazy, sel_registerName("answer")), 42);
  CHECK_EQ(SEND(int, nil, sel_registerName("answer")), 0);
  @try {
    SEND(void, lazy, sel_registerName("fail"));
  } @catch (id thrown) {
    caught = thrown;
  }
  CHECK(caught == [Lazy class]);
}
