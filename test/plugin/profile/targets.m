// A send is guarded on the methods that it reached in a profile of either kind, and code that never
// ran gets no guards. A profile of other source is ignored.
// REQUIRES: native
// DEFINE: %{cc} = %cc -O2 -fobjc-arc -fverify-intermediate-code %s
// DEFINE: %{train} = env LLVM_PROFILE_FILE=raw ./trained && llvm-profdata merge raw -o "my profilé"
// DEFINE: %{use} = %{cc} "-fprofile-use=my profilé" -Rpass=objcfast -fno-caret-diagnostics -o used
// RUN: %enter_scratch
// RUN: %{cc} -fprofile-generate -o trained && %{train}
// RUN: %{use} -Werror 2>&1 | FileCheck %s --implicit-check-not='inlined -[' && ./used
// RUN: %{cc} -fprofile-instr-generate -flto=thin -o trained && %{train}
// RUN: %{use} -Werror 2>&1 | FileCheck %s --implicit-check-not='inlined -[' && ./used
// RUN: %{use} -DCHANGED -w 2>&1 | not grep 'inlined -.Rare weight' && ./used
#import <objc/NSObject.h>

#include "check.h"

@protocol Weighed
- (long)weight;
- (long)size;
@end

#define CLASS(name, number)                                                                        \
  @interface name : NSObject <Weighed>                                                             \
  @end                                                                                             \
  @implementation name                                                                             \
  -(long)weight {                                                                                  \
    return number;                                                                                 \
  }                                                                                                \
  -(long)size {                                                                                    \
    return number;                                                                                 \
  }                                                                                                \
  @end

CLASS(Unused, 1)
CLASS(Rare, 10)
CLASS(Usual, 100)

NOINLINE long weigh(id<Weighed> thing) {
#ifdef CHANGED
  return [thing size] + [thing weight] - [thing size];
#else
  // CHECK: targets.m:[[@LINE+1]]:{{.*}} inlined -[Usual weight] and -[Rare weight], behind a guard
  return [thing weight];
#endif
}

NOINLINE long never_run(Unused *thing) { return [thing weight]; }

int main(void) {
  id<Weighed> things[] = {[Usual new], [Usual new], [Rare new], nil};
  long total = 0;
  for (int i = 0; i < 40000; i++)
    total += weigh(things[i % 4]);
  CHECK_EQ(total, 2100000);
}
