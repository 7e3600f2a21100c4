// The runtime refers to the C++ library weakly, which takes no member from an archive.
// UNSUPPORTED: sanitized-runtime
// RUN: %enter_scratch
// RUN: %cxx -fobjc-arc -O2 -c %s -o program.o
// RUN: %each_linker %cxx -static program.o
// RUN: %each_linker %cxx -static-libstdc++ program.o
#import <objc/NSObject.h>

#include "check.h"

int main() {
  @autoreleasepool {
    NSObject *object = [NSObject new];
    int steps = 0;
    try {
      @try {
        @throw object;
      } @catch (...) {
        steps++;
        @throw;
      } @finally {
        steps++;
      }
    } catch (NSObject *caught) {
      steps += caught == object;
    }
    CHECK_EQ(steps, 3);
  }
}
