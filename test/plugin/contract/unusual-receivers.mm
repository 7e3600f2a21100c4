// Inlined sends and allocations stay right for odd layouts, for classes as receivers, and for
// classes that come, go and change.
// RUN: %check_optimised -fobjc-arc
#include "Inputs/rounds.h"

@interface Base : NSObject {
@public
  char byte;
}
@property(nonatomic) long width, height;
@end
@implementation Base
+ (instancetype)make {
  return [self new];
}
+ (long)total {
  return -1;
}
- (long)total {
  return byte + _width;
}
- (void)become:(Class)cls {
  *(Class *)(__bridge void *)self = cls;
}
@end

@interface Packed : Base {
@public
  unsigned low : 3, high : 7;
}
@end
@implementation Packed
- (long)bits {
  return low + high + byte;
}
@end

struct Seven {
  long value = 7;
};

@interface Aligned : Packed {
@public
  long double wide;
  Seven seven;
}
@end
@implementation Aligned
- (long)everything {
  return (long)wide + seven.value + [self bits];
}
@end

static long five() { return 5; }

static Class subclass_with_total_of_five() {
  Class made = objc_allocateClassPair([Base class], "Five", 0);
  objc_registerClassPair(made);
  replace(made, @selector(total), (IMP)five);
  return made;
}

static NOINLINE long twice_total(Base *base) { return [base total] + [base total]; }

static void layouts() {
  EACH_ROUND {
    CHECK(![Base make]->byte && ![Packed make]->high);
    Aligned *aligned = [Aligned make];
    aligned->byte = 1, aligned->low = 2, aligned->high = 100, aligned->wide = 1000;
    CHECK_EQ([aligned everything], 1110);
  }
}

static void class_in_place_of_instance() {
  Base *base = [Base new];
  base.width = 2;
  EACH_ROUND CHECK(twice_total(base) == 4 && twice_total((id)[Packed class]) == -2);
}

static void exchanged_accessors() {
  Base *base = [Base new];
  EACH_ROUND {
    if (round == ROUNDS / 2)
      method_exchangeImplementations(class_getInstanceMethod([Base class], @selector(width)),
                                     class_getInstanceMethod([Base class], @selector(height)));
    base.width = 1, base.height = 2;
    CHECK_EQ(base.width * 10 + base.height, round < ROUNDS / 2 ? 12 : 21);
  }
}

static void assigned_isa() {
  Class other = subclass_with_total_of_five();
  EACH_ROUND {
    Base *base = [Base new];
    long before = [base total];
    [base become:other];
    CHECK_EQ(before * 10 + [base total], 5);
  }
}

static NOINLINE void store_isa(void *object, Class cls) { *(Class *)object = cls; }

static NOINLINE long totals_around_store(Base *base, void *alias, Class cls, bool in_callee) {
  long before = [base total];
  if (in_callee)
    return store_isa(alias, cls), before * 10 + [base total];
  *(Class *)alias = cls;
  return before * 10 + [base total];
}

static void isa_assigned_through_alias() {
  Class other = subclass_with_total_of_five();
  EACH_ROUND {
    Base *base = [Base new];
    void *volatile alias = (__bridge void *)base;
    CHECK_EQ(totals_around_store(base, alias, other, round % 2), 5);
  }
}

static void class_is_disposed_of() {
  for (int turn = 0; turn < 100; turn++) {
    Class cls =
        turn % 2 ? subclass_with_total_of_five() : objc_allocateClassPair([Base class], "Plain", 0);
    if (turn % 2 == 0)
      objc_registerClassPair(cls);
    @autoreleasepool {
      Base *base = [cls new];
      EACH_ROUND CHECK_EQ(twice_total(base), turn % 2 * 10);
    }
    objc_disposeClassPair(cls);
  }
}

@interface Eager : Base
@end
@implementation Eager
+ (void)initialize {
  EACH_ROUND CHECK_EQ(twice_total([Eager new]), 0);
  replace(self, @selector(total), (IMP)five);
}
@end

static void used_while_initializing() { EACH_ROUND CHECK_EQ(twice_total([Eager new]), 10); }

RUN_CASES(CASE(layouts), CASE(class_in_place_of_instance), CASE(exchanged_accessors),
          CASE(assigned_isa), CASE(isa_assigned_through_alias), CASE(class_is_disposed_of),
          CASE(used_while_initializing))
