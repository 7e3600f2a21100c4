// Builds an order feed, then repeatedly parses it, walks it and serializes it.
#import <Foundation/Foundation.h>

#define SEED 88172645463325252U
#include "random.h"

static NSArray *makeOrders(unsigned count) {
  NSArray *cities = @[ @"Lisbon", @"Reykjavik", @"Buenos Aires", @"Oslo", @"Kuala Lumpur" ];
  NSMutableArray *orders = [NSMutableArray array];
  for (unsigned i = 0; i < count; i++) {
    NSMutableArray *lines = [NSMutableArray array];
    for (unsigned n = 1 + pick(5); n > 0; n--) {
      unsigned sku = pick(100000), quantity = 1 + pick(9), quarters = pick(4000);
      [lines addObject:@{
        @"sku" : [NSString stringWithFormat:@"ITEM-%06u", sku],
        @"quantity" : @(quantity),
        @"unit_price" : @(quarters / 4.0),
      }];
    }
    unsigned customer = pick(5000), city = pick(5), paid = pick(2);
    [orders addObject:@{
      @"id" : @(i),
      @"paid" : paid ? @YES : @NO,
      @"note" : [NSNull null],
      @"customer" : @{
        @"name" : [NSString stringWithFormat:@"Customer number %u", customer],
        @"city" : cities[city],
      },
      @"lines" : lines,
    }];
  }
  return orders;
}

// Independent of the order in which a dictionary yields its keys.
static uint64_t digest(id node) {
  uint64_t h = 7;
  if ([node isKindOfClass:[NSDictionary class]]) {
    for (NSString *key in node)
      h += digest(key) * (digest(node[key]) | 1);
  } else if ([node isKindOfClass:[NSArray class]]) {
    for (id element in node)
      h = h * 31 + digest(element);
  } else if ([node isKindOfClass:[NSString class]]) {
    for (NSUInteger i = 0, n = [node length]; i < n; i++)
      h = h * 131 + [node characterAtIndex:i];
  } else if ([node isKindOfClass:[NSNumber class]]) {
    h = (uint64_t)([node doubleValue] * 4);
  }
  return h;
}

int main(int argc, char **argv) {
  long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 18;
  uint64_t sum = 0;
  @autoreleasepool {
    NSData *text = [NSJSONSerialization dataWithJSONObject:makeOrders(1000) options:0 error:NULL];
    for (int r = 0; r < rounds; r++) {
      @autoreleasepool {
        id tree = [NSJSONSerialization JSONObjectWithData:text options:0 error:NULL];
        if (!tree)
          return 1;
        text = [NSJSONSerialization dataWithJSONObject:tree options:0 error:NULL];
        sum = sum * 1000003 + digest(tree) + text.length;
      }
    }
  }
  printf("json %016llx\n", (unsigned long long)sum);
  return 0;
}
