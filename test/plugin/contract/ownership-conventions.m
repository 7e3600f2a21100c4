// Each way of passing or returning an object leaves it alive while it is used, and no longer.
// RUN: %check_optimised -fobjc-arc -DCALLEE -DCALLER
// RUN: %cc -O2 -fobjc-arc -DCALLEE -c %s -o %t.o
// RUN: %cc -O2 -fobjc-arc -DCALLER %s %t.o -o %t && %run %t
#include "Inputs/rounds.h"

#define CONSUMED __attribute__((ns_consumed))

typedef struct Opaque *__attribute__((NSObject)) Reference;
typedef long (^Reader)(void);

extern long live;

@interface Cell : NSObject
@property(nonatomic) long value;
@property(nonatomic, strong) Cell *next;
@property(nonatomic, copy) Reader reader;
- (bycopy id)objectFor:(id)key;
- (Reference)referenceFor:(id)key;
- (void *)retainedPointerFor:(id)key;
- (Cell *)ownedObjectFor:(id)key __attribute__((ns_returns_retained));
- (Cell *)newObjectFor:(id)key __attribute__((objc_method_family(none)));
- (void *)pointerTo:(Cell *)CONSUMED cell;
- (long)valueOf:(Cell *)CONSUMED cell;
- (long)finalValue __attribute__((ns_consumes_self));
- (long)readOnce:(Reader)reader;
@end

#ifdef CALLEE
long live;

@implementation Cell
+ (instancetype)new {
  live++;
  return [super new];
}
- (void)dealloc {
  live--;
}
- (bycopy id)objectFor:(id)key {
  return _next;
}
- (Reference)referenceFor:(id)key {
  return (__bridge Reference)_next;
}
- (void *)retainedPointerFor:(id)key {
  return (__bridge_retained void *)_next;
}
- (Cell *)ownedObjectFor:(id)key {
  return _next;
}
- (Cell *)newObjectFor:(id)key {
  return _next;
}
- (void *)pointerTo:(Cell *)CONSUMED cell {
  return (__bridge_retained void *)cell;
}
- (long)valueOf:(Cell *)CONSUMED cell {
  return cell.value;
}
- (long)finalValue {
  return _value;
}
- (long)readOnce:(Reader)reader {
  self.reader = nil;
  return reader();
}
@end
#endif

#ifdef CALLER
static Cell *head;

static NOINLINE void drop_next(void) { head.next = nil; }

static void check_rounds(void (*body)(void)) {
  EACH_ROUND {
    @autoreleasepool {
      head = [Cell new];
      (head.next = [Cell new]).value = 5;
    }
    @autoreleasepool {
      body();
    }
    head = nil;
    CHECK_EQ(live, 0);
  }
}

/// Defines a case in which `head.next`, reached by the expression, outlives its other owner.
#define SURVIVES(name, ...)                                                                        \
  static NOINLINE void name##_round(void) {                                                        \
    Cell *cell = __VA_ARGS__;                                                                      \
    drop_next();                                                                                   \
    CHECK_EQ(live, 2);                                                                             \
    CHECK_EQ(cell.value, 5);                                                                       \
  }                                                                                                \
  static void name(void) { check_rounds(name##_round); }

SURVIVES(qualified, [head objectFor:head])
SURVIVES(c_type, (__bridge Cell *)[head referenceFor:head])
SURVIVES(bridged, (__bridge_transfer Cell *)[head retainedPointerFor:head])
SURVIVES(retained, [head ownedObjectFor:head])
SURVIVES(outside_family, [head newObjectFor:head])
SURVIVES(passed_through, (__bridge_transfer Cell *)[head pointerTo:head.next])
SURVIVES(consumed_argument, [head valueOf:head.next] == 5 ? head.next : nil)
SURVIVES(consumed_receiver, [head.next finalValue] == 5 ? head.next : nil)

static NOINLINE void keep_next_in_block(void) {
  Cell *next = head.next;
  head.reader = ^{
    return next.value * live;
  };
  drop_next();
}

static void block_round(void) {
  keep_next_in_block();
  CHECK_EQ([head readOnce:head.reader], 10);
}

static void block(void) { check_rounds(block_round); }

RUN_CASES(CASE(qualified), CASE(c_type), CASE(bridged), CASE(retained), CASE(outside_family),
          CASE(passed_through), CASE(consumed_argument), CASE(consumed_receiver), CASE(block))
#endif
