// An alignment that is declared on an ivar, and not on its type, holds.
// RUN: %cc %s -o %t && %run %t
#import <objc/NSObject.h>

#include "check.h"

#include <stdint.h>

@interface Base : NSObject
@end

@interface Aligned : Base {
@public
  char first;
  float lanes[8] __attribute__((aligned(32)));
}
@end

@implementation Aligned {
@public
  _Alignas(128) int counter;
}
@end

@implementation Base {
  long hidden[3];
}
@end

int main(void) {
  static Aligned *volatile objects[8];
  for (size_t i = 0; i < COUNT_OF(objects); i++) {
    objects[i] = [Aligned new];
    volatile uintptr_t lanes = (uintptr_t)objects[i]->lanes,
                       counter = (uintptr_t)&objects[i]->counter;
    CHECK(lanes % 32 == 0 && counter % 128 == 0);
  }
}
