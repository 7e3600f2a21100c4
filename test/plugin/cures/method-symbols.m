// Methods whose symbols Clang spells alike keep their own bodies. Two direct ones are an error.
// RUN: %cc -O0 -g %s -o %t && %run %t
// RUN: %cc -O2 -fobjc-arc %s -o %t && %run %t
// RUN: not %cc -DBOTH_DIRECT -c %s -o %t.o 2>&1 | FileCheck %s
#import <objc/NSObject.h>

#include "check.h"

@interface Twins : NSObject
@property int size_;
@end

@implementation Twins
- (int)a:(int)a b:(int)b {
  return 1;
}
- (int)a_b:(int)a {
  CHECK_STR(__func__, "-[Twins a_b:]");
  return [super isProxy] + 2;
}
- (int)size:(int)unused {
  return 3;
}
- (int)_c {
  return 4;
}
- (int)d_ {
  return 5;
}
- (int)d:(int)unused __attribute__((objc_direct)) {
  return 6;
}
#ifdef BOTH_DIRECT
- (void)e_ __attribute__((objc_direct)) {
}
// CHECK: [[@LINE+1]]:1: error: Clang gives the direct method -[Twins e:] the same symbol as -[Twins e_], '_i_Twins__e_'; rename
- (void)e:(int)unused __attribute__((objc_direct)) {
}
#endif
@end

@interface Twins_ : NSObject
@end

@implementation Twins_
- (int)c {
  return 7;
}
@end

int main(void) {
  static Twins *twins;
  static Twins_ *other;
  twins = [Twins new];
  other = [Twins_ new];
  twins.size_ = 9;
  CHECK([twins a:0 b:0] == 1 && [twins a_b:0] == 2 && [twins size:0] == 3 && twins.size_ == 9);
  CHECK([twins _c] == 4 && [twins d_] == 5 && [twins d:0] == 6 && [other c] == 7);
}
