#include "Map.h"

@interface MapEntry : NSObject
@property(nonatomic, strong) id key, object;
@property(nonatomic, strong) MapEntry *next;
@end
@implementation MapEntry
@end

enum { BUCKETS = 512 };

@implementation Map {
  MapEntry *_buckets[BUCKETS];
}
- (id)objectForKeyedSubscript:(id)key {
  for (MapEntry *entry = _buckets[[key hash] % BUCKETS]; entry; entry = entry.next)
    if ([entry.key isEqual:key])
      return entry.object;
  return nil;
}
- (void)addObject:(id)object forKey:(id)key {
  NSUInteger bucket = [key hash] % BUCKETS;
  MapEntry *entry = [[MapEntry alloc] init];
  entry.key = key;
  entry.object = object;
  entry.next = _buckets[bucket];
  _buckets[bucket] = entry;
}
@end
