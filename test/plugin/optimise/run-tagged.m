// Probes serve tagged receivers, guards turn them away, and both follow changes to their classes.
// RUN: %warm_cc %s -o %t && %run %t
// RUN: %warm_cc -fobjc-arc %s -o %t && %run %t
#include "Inputs/warm.h"

@interface NSValue : NSObject
@end
@implementation NSValue
@end

@interface NSValue (AddedAtRunTime)
- (long)unseen;
@end

@protocol Weighed
- (long)weight;
@end

@interface Small : NSValue <Weighed>
@end
@implementation Small
- (long)weight {
  return (long)((uintptr_t)self >> 3);
}
@end

@interface Boxed : NSValue <Weighed>
@end
@implementation Boxed
- (long)weight {
  return -1;
}
@end

@interface Plain : NSObject
- (long)mass;
@end
@implementation Plain
- (long)mass {
  return 1;
}
@end

static long one(void) { return 1; }
static long two(void) { return 2; }

static id tagged(uintptr_t payload, uintptr_t tag) {
  void *volatile bits = (void *)(payload << 3 | tag);
  return (__bridge id)bits;
}

static NOINLINE long weigh(id value) { return [value weight]; }
static NOINLINE long weigh_twice(id value) { return [value weight] + [value weight]; }
static NOINLINE long probe(NSValue *value) { return [value unseen]; }
static NOINLINE long guarded(Plain *plain) { return [plain mass]; }

int main(void) {
  CHECK(objc_registerSmallObjectClass_np([Small class], 3));
  class_addMethod([NSValue class], @selector(unseen), (IMP)one, "l16@0:8");
  id boxed = [Boxed new];
  teach(^{
    CHECK(weigh(tagged(5, 3)) == 5 && weigh(boxed) == -1);
    CHECK(weigh_twice(tagged(0, 3)) == 0 && weigh_twice(tagged(6, 3)) == 12);
    CHECK(probe(tagged(5, 3)) == 1 && probe(boxed) == 1);
  });
  Plain *plain = [Plain new];
  WARM(CHECK_EQ(guarded(plain), 1));
  class_addMethod([Small class], @selector(mass), (IMP)two, "l16@0:8");
  teach(^{
    CHECK(guarded(tagged(5, 3)) == 2 && guarded(plain) == 1);
  });
  CHECK(weigh(nil) == 0 && weigh_twice(nil) == 0 && probe(nil) == 0);

  class_replaceMethod([Small class], @selector(weight), (IMP)two, "l16@0:8");
  class_addMethod([Small class], @selector(unseen), (IMP)two, "l16@0:8");
  CHECK(weigh(tagged(5, 3)) == 2 && weigh_twice(tagged(5, 3)) == 4 && weigh(boxed) == -1);
  CHECK(probe(tagged(5, 3)) == 2 && probe(boxed) == 1);

  // A tag may get its class after the sites are warm.
  CHECK(objc_registerSmallObjectClass_np([Boxed class], 5));
  CHECK(weigh(tagged(7, 5)) == -1 && probe(tagged(7, 5)) == 1);
}
