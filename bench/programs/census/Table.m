#include "Collections.h"

@interface Pair : NSObject
@property(nonatomic) id key, object;
@property(nonatomic) Pair *next;
@end
@implementation Pair
@end

enum { CHAINS = 1024 };

@implementation Table {
  Pair *_chains[CHAINS];
}
- (Pair *)pairForKey:(id)key {
  for (Pair *pair = _chains[[key hash] % CHAINS]; pair; pair = pair.next)
    if ([pair.key isEqual:key])
      return pair;
  return nil;
}
- (id)objectForKeyedSubscript:(id)key {
  return [self pairForKey:key].object;
}
- (void)setObject:(id)object forKeyedSubscript:(id)key {
  Pair *pair = [self pairForKey:key];
  if (!pair) {
    NSUInteger chain = [key hash] % CHAINS;
    pair = [Pair new];
    pair.key = key;
    pair.next = _chains[chain];
    _chains[chain] = pair;
  }
  pair.object = object;
}
@end
