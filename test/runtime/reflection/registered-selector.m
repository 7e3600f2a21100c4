// sel_registerName gives what @selector gives, even if a library has a method of that name.
// RUN: %check_program
#import <objc/NSObject.h>
#include <objc/runtime.h>

#include "check.h"

int main(void) {
  CHECK(sel_registerName("toggleRuler:") == @selector(toggleRuler:));
  CHECK(sel_getUid("isProxy") == @selector(isProxy));
  CHECK(sel_registerName("copy") == @selector(copy));
  CHECK(sel_getType_np(sel_registerName("isProxy")) == NULL);
  CHECK(sel_isMapped(@selector(copy)) && !sel_isMapped((SEL)16));
}
