// A send that is tried as a query has the result and the effects of one plain send.
// RUN: %cc -O2 -fobjc-arc -c %S/Inputs/Table.m -o %t.o
// RUN: %check_optimised -fobjc-arc -fobjc-arc-exceptions %t.o
//
// RUN: llvm-nm %t.o | FileCheck %s --check-prefix=ENTRIES
// ENTRIES-DAG: cachedSquareOf_.query
// ENTRIES-DAG: entryForKey_.query
// ENTRIES-DAG: requiredEntryForKey_.query
// ENTRIES-DAG: weightOf_.query
#include "Inputs/Table.h"
#include "Inputs/rounds.h"

static NOINLINE Table *table_of(long count) {
  Table *table = [Table new];
  for (long key = count; key > 0; key--) {
    Entry *entry = [Entry new];
    entry.key = key;
    entry.next = table.first;
    table.first = entry;
  }
  return table;
}

static void side_effect_happens_once(void) {
  Table *table = table_of(1);
  EACH_ROUND {
    long key = round / 4 + 1;
    CHECK_EQ([table sumOfSquare:key andWeight:table.first], key * key + 10);
    CHECK_EQ(computations, key);
  }
}

static long seven(void) { return 7; }
static BOOL counted_match(void) { return ++computations > 0; }

static void nested_swizzle_is_seen(void) {
  Table *table = table_of(3);
  EACH_ROUND {
    BOOL is_late = round >= ROUNDS / 2;
    if (round == ROUNDS / 2) {
      replace([Entry class], @selector(weight), (IMP)seven);
      replace([Entry class], @selector(hasKey:), (IMP)counted_match);
    }
    CHECK_EQ([table.first weightOf:table.first.next], is_late ? 8 : 21);
    CHECK_EQ([table entryForKey:3].key, is_late ? 1 : 3);
  }
  CHECK_EQ(computations, ROUNDS / 2);
}

static void exception_is_thrown_once(void) {
  Table *table = table_of(9);
  long caught = 0;
  EACH_ROUND {
    @try {
      CHECK_EQ([table requiredEntryForKey:round % 10].key, round % 10);
    } @catch (Table *thrown) {
      caught += thrown == table;
    }
  }
  CHECK(caught == ROUNDS / 10 && rejections == caught);
  table.first = nil;
  CHECK_EQ(live_entries, 0);
}

static void result_outlives_its_source(void) {
  Table *table = table_of(0);
  EACH_ROUND @autoreleasepool {
    table.first = table_of(2).first;
    Entry *found = [table entryForKey:2];
    table.first = nil;
    CHECK_EQ(found.key, 2);
  }
  CHECK_EQ(live_entries, 0);
}

static void each_type_and_nil(void) {
  Table *full = table_of(2);
  EACH_ROUND {
    Table *table = round % 16 ? full : nil;
    Range range = [table rangeAround:full.first];
    CHECK(range.low == (table ? 0.5 : 0) && range.high == (table ? 1.5 : 0));
    CHECK_EQ([table digestOf:full.first.next].words[4], table ? 2 : 0);
    CHECK([table scaled:full.first by:0.25F plus:-3] == (table ? -2.75F : 0));
    CHECK_EQ([full.first weightOf:table.first], table ? 11 : 1);
    CHECK([table entryForKey:5] == nil);
  }
}

static void recursion_of_any_depth(void) {
  Table *shallow = table_of(2), *deep = table_of(200);
  EACH_ROUND CHECK_EQ([(round % 8 ? shallow : deep).first chainLength], round % 8 ? 2 : 200);
}

static void *change_key(void *table) {
  nap(20000);
  ((__bridge Table *)table).first.key = 2;
  return NULL;
}

static void polling_ends(void) {
  Table *table = table_of(1);
  pthread_t thread;
  EACH_ROUND {
    BOOL is_last = round == ROUNDS - 1;
    if (is_last)
      pthread_create(&thread, NULL, change_key, (__bridge void *)table);
    Entry *first = table.first;
    CHECK_EQ([table.kept ?: table keyOnceItIsNot:is_last], 1 + is_last);
    while (is_last && ![first hasKey:2]) {
    }
  }
  pthread_join(thread, NULL);
}

RUN_CASES(CASE(side_effect_happens_once), CASE(nested_swizzle_is_seen),
          CASE(exception_is_thrown_once), CASE(result_outlives_its_source), CASE(each_type_and_nil),
          CASE(recursion_of_any_depth), CASE(polling_ends))
