// Programs that stock gnustep-2.2 gets wrong by fusing [[X alloc] init].
// RUN: %cc -fobjc-arc %s -o %t && %run %t
// RUN: %cc -fobjc-arc -O2 %s -o %t && %run %t
#include "check.h"
#include <objc/NSObject.h>

static int deallocations;

@interface Counted : NSObject
@end
@implementation Counted
- (void)dealloc {
  deallocations++;
}
@end

static id shared;

__attribute__((objc_root_class))
@interface Lending
+ (Counted *)alloc __attribute__((objc_method_family(none)));
@end
@implementation Lending
+ (Counted *)alloc {
  return shared;
}
@end

static void unowned_alloc_is_retained_for_init(void) {
  shared = [Counted new];
  @autoreleasepool {
    (void)[[Lending alloc] init];
  }
  CHECK_EQ(deallocations, 0);
  shared = nil;
  CHECK_EQ(deallocations, 1);
}

static int direct_inits;

__attribute__((objc_root_class))
@interface Factory
+ (instancetype)alloc;
- (instancetype)init __attribute__((objc_direct));
@end
@implementation Factory
+ (instancetype)alloc {
  return (id)[Counted alloc];
}
- (instancetype)init {
  direct_inits++;
  return self;
}
@end

static void direct_init_runs_whatever_alloc_returns(void) {
  (void)[[Factory alloc] init];
  CHECK_EQ(direct_inits, 1);
  CHECK_EQ(deallocations, 1);
}

RUN_CASES(CASE(unowned_alloc_is_retained_for_init), CASE(direct_init_runs_whatever_alloc_returns))
