// Sites learn methods from another file, whichever of the two uses ARC or the plugin.
// RUN: %cc -O2 -fobjc-arc -fobjc-arc-exceptions -c %S/Inputs/Shape.m -o %t.arc.o
// RUN: %cc -O2 -c %S/Inputs/Shape.m -o %t.manual.o
// RUN: %cc -O2 -fobjc-arc -fobjc-arc-exceptions --no-plugin -c %S/Inputs/Shape.m -o %t.stock.o
// RUN: %cc -O2 -fverify-intermediate-code -fobjc-arc -fobjc-arc-exceptions -DGUARDED -c %s -o %t.arc-user.o
// RUN: %cc -O2 -fverify-intermediate-code -c %s -o %t.manual-user.o
// RUN: %cc %t.arc-user.o %t.arc.o -o %t && env EXPECT_HITS=1 %run %t
// RUN: %cc %t.arc-user.o %t.manual.o -o %t && %run %t
// RUN: %cc %t.arc-user.o %t.stock.o -o %t && %run %t
// RUN: %cc %t.manual-user.o %t.arc.o -o %t && %run %t
// RUN: %cc %t.manual-user.o %t.manual.o -o %t && %run %t
#include "Inputs/Shape.h"
#include "Inputs/ownership.h"
#include "Inputs/warm.h"

static Shape *shape;

static void run_in_pool(void (^code)(void), int line) {
  void (^balanced)(void) = ^{
    int before = live_shapes;
    @autoreleasepool {
      code();
    }
    if (live_shapes != before)
      FAIL("line %d leaves %d shapes alive, not %d", line, live_shapes, before);
  };
  if (getenv("EXPECT_HITS"))
    run_until_warm(balanced, line);
  else
    teach(balanced);
}
#define BALANCED(...)                                                                              \
  run_in_pool(                                                                                     \
      ^{                                                                                           \
        __VA_ARGS__;                                                                               \
      },                                                                                           \
      __LINE__)

static void unlink_next(void) { shape.next = nil; }

static void accessors(void) {
  shape.next = [shape twin];
  CHECK_EQ(shape.next.sides, 3);
  shape.next = shape.next;
  CHECK_EQ(shape.next.sides, 3);
  shape.next = nil;
}

static void lent_argument(void) {
  Shape *held = AUTORELEASED([shape newTwin]);
  shape.next = held;
  CHECK_EQ([shape sidesOf:held after:unlink_next], 3);
}

// The method reads _cmd, so it has no direct entry and the site never learns it.
static void command_is_intact(void) {
  Shape *held = AUTORELEASED([shape newTwin]);
  CHECK_STR([shape command:held], "command:");
  CHECK_EQ(held.sides, 3);
}

static void kept_argument(BOOL throws) {
  @try {
    [shape adopt:AUTORELEASED([shape newTwin]) thenThrow:throws];
    CHECK(!throws);
  } @catch (id thrown) {
    CHECK(throws);
  } @finally {
    CHECK_EQ(live_shapes, 2);
    shape.next = nil;
  }
}

static IMP original_twin;
static int wrapped_calls;

static void *wrapped_twin(void *self, SEL command) {
  wrapped_calls++;
  CHECK(sel_isEqual(command, @selector(twin)));
  return ((void *(*)(void *, SEL))original_twin)(self, command);
}

int main(void) {
  shape = [Shape new];
  shape.sides = 3;
  BALANCED(accessors());
  BALANCED(lent_argument());
  BALANCED(kept_argument(NO));
  BALANCED(kept_argument(YES));
  BALANCED(CHECK_EQ([[shape itself] itself].sides, 3));

  void (^twins)(void) = ^{
    @autoreleasepool {
      CHECK_EQ([shape twin].sides, 3);
      CHECK_EQ([AUTORELEASED([Square new]) twin].sides, 4);
      shape.shared = [shape twin];
      CHECK_EQ(shape.shared.sides, 3);
      shape.parent = shape.shared;
      CHECK(shape.parent == shape.shared);
      shape.shared = nil;
      command_is_intact();
    }
    CHECK_EQ(live_shapes, 1);
  };
  teach(twins);
  original_twin = method_setImplementation(class_getInstanceMethod([Shape class], @selector(twin)),
                                           (IMP)wrapped_twin);
  twins();
  CHECK_EQ(wrapped_calls, 3);
  teach(twins);
}
