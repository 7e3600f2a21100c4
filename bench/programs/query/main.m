// Runs filter, join, group and sort pipelines over rows of boxed values, with error out-parameters.
#include "../../harness.h"
#include "Iterator.h"

enum { CUSTOMER, QUANTITY, PRICE, SHIPPING, REGION, RATING };
static unsigned seed = 29;
static long roll(unsigned limit) { return ((seed = seed * 1664525 + 1013904223) >> 16) % limit; }

static Iterator *makePlan(long variant, List<Row *> *orders, List<Row *> *customers) {
  Operation *cost = [Operation operation:'*'
                                    left:[Column columnAt:PRICE]
                                   right:[Column columnAt:QUANTITY]];
  Scan *scan = [Scan new];
  scan.rows = orders;
  Filter *filter = [[Filter alloc] initWithSource:scan];
  filter.condition = [Operation operation:'>'
                                     left:variant % 2 ? cost : [Column columnAt:PRICE]
                                    right:[Column columnAt:SHIPPING]];
  Join *join = [[Join alloc] initWithSource:filter];
  join.table = customers, join.column = CUSTOMER;
  Group *group = [[Group alloc] initWithSource:join];
  group.key = [Column columnAt:variant % 3 ? CUSTOMER : REGION];
  group.summand =
      variant % 7 ? cost : [Operation operation:'/' left:cost right:[Column columnAt:RATING]];
  Sort *sort = [[Sort alloc] initWithSource:variant % 4 ? group : join];
  Comparator *tieBreak = [Comparator comparatorWithColumn:2 ascending:YES then:nil];
  sort.comparator = [Comparator comparatorWithColumn:1 ascending:NO then:tieBreak];
  return sort;
}

static long run(long queries) {
  List<Row *> *orders = [List list], *customers = [List list];
  for (long i = 0; i < 300; i++)
    @autoreleasepool {
      Row *row = [Row list];
      [row addObject:[Value valueWithLong:i]];
      [row addObject:[Value valueWithLong:roll(12)]];
      [row addObject:[Value valueWithLong:roll(50)]];
      [customers addObject:row];
    }
  for (long i = 0; i < 2000; i++)
    @autoreleasepool {
      Row *row = [Row list];
      [row addObject:[Value valueWithLong:roll(330)]];
      [row addObject:[Value valueWithLong:1 + roll(9)]];
      [row addObject:roll(20) ? [Value valueWithDouble:roll(4000) / 100.0] : [Value null]];
      [row addObject:[Value valueWithDouble:roll(160) / 4.0]];
      [orders addObject:row];
    }
  long checksum = 0;
  for (long i = 0; i < queries; i++)
    @autoreleasepool {
      Iterator *plan = makePlan(i, orders, customers);
      Error *error = nil;
      for (Row *row; (row = [plan nextRow:&error]);)
        checksum = (checksum * 31 + row[0].longValue + row[2].longValue) % 1000000007;
      checksum += error.code;
    }
  return checksum;
}

int main(void) { return measure(run, 100); }
