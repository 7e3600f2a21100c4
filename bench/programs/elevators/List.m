#include "List.h"
#include <stdlib.h>
#include <string.h>

@implementation List {
  __strong id *_items;
  NSUInteger _capacity;
}
+ (instancetype)list {
  return [[self alloc] init];
}
- (void)dealloc {
  for (NSUInteger i = 0; i < _count; i++)
    _items[i] = nil;
  free((void *)_items);
}
- (void)addObject:(id)object {
  if (_count == _capacity) {
    _capacity = _capacity ? 2 * _capacity : 4;
    _items = (__strong id *)realloc((void *)_items, _capacity * sizeof(id));
    memset((void *)(_items + _count), 0, (_capacity - _count) * sizeof(id));
  }
  _items[_count++] = object;
}
- (id)objectAtIndexedSubscript:(NSUInteger)index {
  return index < _count ? _items[index] : nil;
}
- (NSUInteger)countByEnumeratingWithState:(EnumerationState *)state
                                  objects:(__unsafe_unretained id *)buffer
                                    count:(NSUInteger)capacity {
  state->items = (__unsafe_unretained id *)(void *)_items;
  state->mutations = &_count;
  return state->state++ ? 0 : _count;
}
@end
