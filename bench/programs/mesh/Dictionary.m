#include "Dictionary.h"

@interface Association : NSObject
@property(nonatomic, strong) id key, value;
@property(nonatomic, strong) Association *next;
@end

@implementation Association
@end

enum { BUCKETS = 4093 };

@implementation Dictionary {
  Association *_buckets[BUCKETS];
}
- (id)objectForKeyedSubscript:(id)key {
  Association *entry = _buckets[[key hash] % BUCKETS];
  while (entry && ![entry.key isEqual:key])
    entry = entry.next;
  return entry.value;
}
- (void)setObject:(id)object forKeyedSubscript:(id)key {
  NSUInteger bucket = [key hash] % BUCKETS;
  Association *previous = nil, *entry = _buckets[bucket];
  for (; entry && ![entry.key isEqual:key]; entry = entry.next)
    previous = entry;
  if (object && !entry) {
    entry = [[Association alloc] init];
    entry.key = key;
    entry.next = _buckets[bucket];
    _buckets[bucket] = entry;
    _count++;
  } else if (entry && !object) {
    if (previous)
      previous.next = entry.next;
    else
      _buckets[bucket] = entry.next;
    _count--;
  }
  entry.value = object;
}
@end
