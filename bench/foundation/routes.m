// Finds shortest routes in a map of towns, with Foundation's collections for the graph and the
// queue.
#import <Foundation/Foundation.h>

#define SEED 2
#include "random.h"

@interface Town : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic, strong) NSMutableDictionary<NSString *, NSNumber *> *roads;
@end
@implementation Town
@end

@interface Route : NSObject
@property(nonatomic, readonly) Town *end;
@property(nonatomic, readonly) Route *previous;
@property(nonatomic, readonly) NSInteger length;
@end

@implementation Route
+ (instancetype)routeTo:(Town *)end after:(Route *)previous road:(NSInteger)road {
  Route *route = [self new];
  route->_end = end;
  route->_previous = previous;
  route->_length = previous.length + road;
  return route;
}

- (NSComparisonResult)compare:(Route *)other {
  if (self.length != other.length)
    return self.length < other.length ? NSOrderedDescending : NSOrderedAscending;
  return [self.end.name compare:other.end.name];
}
@end

static NSString *nameOf(unsigned town) { return [NSString stringWithFormat:@"Town no. %u", town]; }

static NSDictionary<NSString *, Town *> *makeMap(unsigned count) {
  NSMutableDictionary *map = [NSMutableDictionary dictionary];
  for (unsigned i = 0; i < count; i++) {
    Town *town = [Town new];
    town.name = nameOf(i);
    town.roads = [NSMutableDictionary dictionary];
    for (int road = 0; road < 5; road++) {
      NSString *neighbour = nameOf((i + 1 + pick(40)) % count);
      town.roads[neighbour] = @(1 + pick(100000));
    }
    map[town.name] = town;
  }
  return map;
}

// The queue keeps its shortest route last.
static uint64_t explore(NSDictionary<NSString *, Town *> *map, Town *start) {
  NSMutableArray<Route *> *queue = [NSMutableArray arrayWithObject:[Route routeTo:start
                                                                            after:nil
                                                                             road:0]];
  NSMutableSet<Town *> *reached = [NSMutableSet set];
  uint64_t sum = 0;
  while (queue.count) {
    Route *route = queue.lastObject;
    [queue removeLastObject];
    if ([reached containsObject:route.end])
      continue;
    [reached addObject:route.end];
    sum = sum * 131 + route.length;
    [route.end.roads
        enumerateKeysAndObjectsUsingBlock:^(NSString *name, NSNumber *road, BOOL *stop) {
          if ([reached containsObject:map[name]])
            return;
          Route *longer = [Route routeTo:map[name] after:route road:road.integerValue];
          NSUInteger place = [queue indexOfObject:longer
                                    inSortedRange:NSMakeRange(0, queue.count)
                                          options:NSBinarySearchingInsertionIndex
                                  usingComparator:^(Route *left, Route *right) {
                                    return [left compare:right];
                                  }];
          [queue insertObject:longer atIndex:place];
        }];
  }
  return sum;
}

int main(int argc, char **argv) {
  long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 60;
  enum { TOWNS = 2000 };
  uint64_t sum = 0;
  @autoreleasepool {
    NSDictionary<NSString *, Town *> *map = makeMap(TOWNS);
    for (long round = 0; round < rounds; round++) {
      @autoreleasepool {
        sum = sum * 31 + explore(map, map[nameOf(pick(TOWNS))]);
      }
    }
  }
  printf("routes %016llx\n", (unsigned long long)sum);
  return 0;
}
