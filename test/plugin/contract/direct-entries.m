// Counts stay right, and _cmd real, whichever way a method is reached and whichever side uses ARC.
// RUN: %cc -O2 -fobjc-arc -c %S/Inputs/Table.m -o %t.arc.o
// RUN: %cc -O2 -c %S/Inputs/Table.m -o %t.manual.o
// RUN: %check_optimised -fobjc-arc %t.arc.o
// RUN: %cc -O2 -fobjc-arc %s %t.manual.o -o %t && %run %t
// RUN: %cc -O2 %s %t.arc.o -o %t && %run %t
//
// RUN: llvm-nm %t.arc.o | FileCheck %s
// CHECK-DAG: either_or_.imp
// CHECK-DAG: keyAfterClearing_.imp
#import <objc/hooks.h>

#include "Inputs/Table.h"
#include "Inputs/rounds.h"

typedef id (*Either)(id, SEL, id, id);

/// Runs the statements on a new `entry` in each round, and checks that they leak nothing.
#define WITH_ENTRIES(...)                                                                          \
  EACH_ROUND {                                                                                     \
    @autoreleasepool {                                                                             \
      Entry *entry = [Entry entryWithKey:round];                                                   \
      __VA_ARGS__;                                                                                 \
      CHECK_EQ(entry.key, round);                                                                  \
    }                                                                                              \
    CHECK_EQ(live_entries, 0);                                                                     \
  }

static void arguments_and_results(void) {
  Table *table = [Table new];
  WITH_ENTRIES({
    CHECK([table either:round % 2 ? entry : nil or:entry] == entry);
    CHECK([table lastOf:table, table, entry, nil] == entry);
    CHECK([table pick:7 a:entry b:table c:nil d:nil e:table f:entry g:nil h:entry] == entry);
    CHECK([table after:(Range){0, 4} digest:(Digest) { {0, 1, 2, 3, 4} } take:entry] == entry);
    CHECK(sel_isEqual([table commandWith:entry], @selector(commandWith:)));
    [table keep:entry];
    [table swallow:[table newEntry]];
    table.kept = nil;
  })
}

static void callee_drops_last_owner_of_argument(void) {
  Table *table = [Table new];
  EACH_ROUND {
    @autoreleasepool {
      table.first = [Entry entryWithKey:round];
    }
    @autoreleasepool {
      CHECK_EQ([table keyAfterClearing:table.first], round);
    }
    CHECK_EQ(live_entries, 0);
  }
}

static void result_lasts_until_pool_ends(void) {
  Table *table = [Table new];
  EACH_ROUND @autoreleasepool {
    @autoreleasepool {
      table.first = [Entry entryWithKey:round];
    }
    Entry *found = [table entryForKey:round];
    table.first = nil;
    CHECK_EQ(found.key, round);
  }
  CHECK_EQ(live_entries, 0);
}

/// A selector's address may have any of the bits that a request has.
static void called_through_its_imp(void) {
  Table *table = [Table new];
  Either either = (Either)class_getMethodImplementation([Table class], @selector(either:or:));
  WITH_ENTRIES(CHECK(either(table, (SEL)(round % 256), nil, entry) == entry))
}

@interface Reversed : Table
@end
@implementation Reversed
- (id)either:(id)first or:(id)second {
  return [super either:second or:first];
}
- (id)traced:(id)first or:(id)second {
  CHECK(sel_isEqual(_cmd, @selector(either:or:)));
  computations++;
  return [self traced:first or:second];
}
@end

static void super_and_exchange(void) {
  Table *table = [Reversed new];
  Method either = class_getInstanceMethod([Reversed class], @selector(either:or:));
  Method traced = class_getInstanceMethod([Reversed class], @selector(traced:or:));
  WITH_ENTRIES({
    if (round == ROUNDS / 3 || round == ROUNDS / 3 * 2)
      method_exchangeImplementations(either, traced);
    CHECK([table either:table or:entry] == entry);
  })
  CHECK_EQ(computations, ROUNDS / 3);
}

static id forwarded(id self, SEL _cmd, id first, id second) {
  CHECK(sel_isEqual(_cmd, @selector(either:or:)));
  computations++;
  return second;
}

static IMP find_forwarder(id receiver, SEL selector) { return (IMP)forwarded; }

static void one_site_meets_every_receiver(void) {
  __objc_msg_forward2 = find_forwarder;
  CHECK(objc_registerSmallObjectClass_np([Entry class], 3));
  void *volatile tagged = (void *)0x13;
  Table *receivers[] = {
      [Table new], (id)[NSObject new], (id)[Table class], (__bridge id)tagged, nil};
  WITH_ENTRIES({
    Table *receiver = receivers[round % COUNT_OF(receivers)];
    CHECK([receiver either:nil or:entry] == (receiver ? entry : nil));
  })
  CHECK_EQ(computations, ROUNDS / 5 * 3);
}

RUN_CASES(CASE(arguments_and_results), CASE(callee_drops_last_owner_of_argument),
          CASE(result_lasts_until_pool_ends), CASE(called_through_its_imp),
          CASE(super_and_exchange), CASE(one_site_meets_every_receiver))
