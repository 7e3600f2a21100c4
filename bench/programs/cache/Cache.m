#include "Cache.h"

@interface Entry : NSObject
@property(nonatomic) id key, object;
@property(nonatomic) Entry *chained;
@property(nonatomic, unsafe_unretained) Entry *newer, *older;
@end
@implementation Entry
@end

enum { CHAINS = 1024 };

@implementation Cache {
  Entry *_chains[CHAINS], *_ends;
  NSUInteger _room;
}
- (instancetype)initWithCapacity:(NSUInteger)capacity {
  if ((self = [super init])) {
    _room = capacity;
    _ends = [Entry new];
    _ends.newer = _ends.older = _ends;
  }
  return self;
}
- (void)unlink:(Entry *)entry {
  entry.newer.older = entry.older;
  entry.older.newer = entry.newer;
}
- (void)makeNewest:(Entry *)entry {
  entry.newer = _ends;
  entry.older = _ends.older;
  entry.older.newer = entry;
  _ends.older = entry;
}
- (void)evictOldest {
  Entry *oldest = _ends.newer;
  [self unlink:oldest];
  NSUInteger chain = [oldest.key hash] % CHAINS;
  if (_chains[chain] == oldest) {
    _chains[chain] = oldest.chained;
    return;
  }
  Entry *before = _chains[chain];
  while (before.chained != oldest)
    before = before.chained;
  before.chained = oldest.chained;
}
- (id)objectForKey:(id)key {
  for (Entry *entry = _chains[[key hash] % CHAINS]; entry; entry = entry.chained) {
    if ([entry.key isEqual:key]) {
      [self unlink:entry];
      [self makeNewest:entry];
      return entry.object;
    }
  }
  return nil;
}
- (void)setObject:(id)object forKey:(id)key {
  if (_room)
    _room--;
  else
    [self evictOldest];
  NSUInteger chain = [key hash] % CHAINS;
  Entry *entry = [Entry new];
  entry.key = key;
  entry.object = object;
  entry.chained = _chains[chain];
  _chains[chain] = entry;
  [self makeNewest:entry];
}
@end
