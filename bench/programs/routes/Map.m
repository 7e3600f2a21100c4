#include "Map.h"
#include "Entry.h"

enum { CHAINS = 1024 };

@implementation Map {
  Entry *_chains[CHAINS];
}

- (Entry *)entryForKey:(id)key {
  Entry *entry = _chains[[key hash] % CHAINS];
  while (entry && ![entry.key isEqual:key])
    entry = entry.next;
  return entry;
}

- (id)objectForKeyedSubscript:(id)key {
  return [self entryForKey:key].value;
}

- (void)setObject:(id)value forKeyedSubscript:(id)key {
  Entry *entry = [self entryForKey:key];
  if (!entry) {
    NSUInteger chain = [key hash] % CHAINS;
    entry = [[Entry alloc] init];
    entry.key = key;
    entry.next = _chains[chain];
    _chains[chain] = entry;
  }
  entry.value = value;
}
@end
