// A warm site follows every change to what its send would reach.
// RUN: %warm_cc %s -fobjc-arc -o %t && %run %t
#import <objc/message.h>

#include "Inputs/warm.h"

@interface Base : NSObject
@property(nonatomic) long number;
- (long)known;
+ (long)seen;
@end
@interface Base (Unseen)
+ (long)unseen;
- (long)lend:(id)object;
@end
@implementation Base
+ (long)seen {
  return 1;
}
- (long)known {
  return 1;
}
@end

@interface Middle : Base
@end
@implementation Middle
@end

@interface Leaf : Middle
@end
@implementation Leaf
- (instancetype)init {
  return [super init];
}
- (long)inherited {
  return [super known];
}
@end

@interface Other : Base
@end
@implementation Other
- (long)known {
  return 2;
}
- (long)number {
  return 2;
}
@end

@interface Proxy : NSObject
@end
@implementation Proxy
- (id)forwardingTargetForSelector:(SEL)selector {
  return [Other new];
}
@end

static Leaf *leaf;

static IMP returning(long value) {
  return imp_implementationWithBlock(^(id self) {
    return value;
  });
}

static NOINLINE long known(Base *base) { return [base known]; }
static NOINLINE long number(Base *base) { return base.number; }
static NOINLINE long both(Base *base) { return [base known] + base.number; }

static void warm_up(void) {
  leaf = [Leaf new];
  leaf.number = 1;
  WARM(CHECK_EQ(known(leaf) + number(leaf) + both(leaf) + [leaf inherited], 5));
}

static void expect(Base *receiver, long value) {
  teach(^{
    CHECK_EQ(known(receiver), value);
    CHECK_EQ(number(receiver), value);
    CHECK_EQ(both(receiver), 2 * value);
  });
}

static void replace_in(Class cls) {
  warm_up();
  class_replaceMethod(cls, @selector(known), returning(7), "l16@0:8");
  class_replaceMethod(cls, @selector(number), returning(7), "l16@0:8");
  expect(leaf, 7);
  CHECK_EQ([leaf inherited], cls == [Leaf class] ? 1 : 7);
}
static void replaced(void) { replace_in([Base class]); }
static void added_between(void) { replace_in([Middle class]); }
static void added_below(void) { replace_in([Leaf class]); }

static void exchanged_and_restored(void) {
  warm_up();
  leaf.number = 5;
  for (int turn = 1; turn <= 4; turn++) {
    method_exchangeImplementations(class_getInstanceMethod([Base class], @selector(known)),
                                   class_getInstanceMethod([Base class], @selector(number)));
    teach(^{
      CHECK_EQ(known(leaf), turn % 2 ? 5 : 1);
      CHECK_EQ(number(leaf), turn % 2 ? 1 : 5);
    });
  }
}

static void class_changed(void) {
  warm_up();
  object_setClass(leaf, [Other class]);
  expect(leaf, 2);
}

static void superclass_changed(void) {
  warm_up();
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  class_setSuperclass([Middle class], [Other class]);
  expect(leaf, 2);
  CHECK_EQ([leaf inherited], 2);
}

static void one_object_changed(void) {
  warm_up();
  Leaf *special = [Leaf new];
  object_addMethod_np(special, @selector(known), returning(9), "l16@0:8");
  object_addMethod_np(special, @selector(number), returning(9), "l16@0:8");
  expect(special, 9);
  expect(leaf, 1);
}

static void other_receivers(void) {
  warm_up();
  expect(nil, 0);
  expect((Base *)[Proxy new], 2);
  CHECK(objc_registerSmallObjectClass_np([Other class], 6));
  expect((__bridge Base *)(void *)0x16, 2);
  expect(leaf, 1);
}

// More classes than a group has room for, and each gone before the next is made.
static void classes_come_and_go(void) {
  warm_up();
  for (long index = 0; index < 100; index++) {
    Class cls = objc_allocateClassPair([Base class], "Passing", 0);
    if (index % 2) {
      class_addMethod(cls, @selector(known), returning(index), "l16@0:8");
      class_addMethod(cls, @selector(number), returning(index), "l16@0:8");
    }
    class_addMethod(cls, @selector(lend:), returning(index), "l24@0:8@16");
    objc_registerClassPair(cls);
    teach(^{
      Base *object = [cls new];
      object.number = 1;
      CHECK_EQ(both(object), index % 2 ? 2 * index : 2);
      CHECK_EQ([object lend:[NSObject new]], index);
    });
    objc_disposeClassPair(cls);
  }
}

static void class_method_replaced(void) {
  Class meta = object_getClass([Base class]);
  class_addMethod(meta, @selector(unseen), returning(1), "l16@0:8");
  __block long expected = 1;
  void (^send)(void) = ^{
    CHECK_EQ([Leaf seen], expected);
    CHECK_EQ([Leaf unseen], expected);
  };
  WARM(send());
  expected = 2;
  class_replaceMethod(meta, @selector(seen), returning(2), "l16@0:8");
  class_replaceMethod(meta, @selector(unseen), returning(2), "l16@0:8");
  teach(send);
}

static int inits;
static void *counting_init(void *self, SEL command) {
  inits++;
  return self;
}

static void root_init_replaced(void) {
  void (^make)(void) = ^{
    CHECK([[Leaf alloc] init]);
  };
  WARM(make());
  class_replaceMethod([NSObject class], @selector(init), (IMP)counting_init, "@16@0:8");
  make();
  CHECK_EQ(inits, 1);
}

RUN_CASES(CASE(replaced), CASE(added_between), CASE(added_below), CASE(exchanged_and_restored),
          CASE(class_changed), CASE(superclass_changed), CASE(one_object_changed),
          CASE(other_receivers), CASE(classes_come_and_go), CASE(class_method_replaced),
          CASE(root_init_replaced))
