#include "List.h"
#include <stdlib.h>
#include <string.h>

@implementation Enumerator {
  List *_list;
  NSUInteger _index;
}
- (instancetype)initWithList:(List *)list {
  if ((self = [super init]))
    _list = list;
  return self;
}
- (id)nextObject {
  return _index < _list.count ? _list[_index++] : nil;
}
@end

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
  free(_items);
}
- (void)addObject:(id)object {
  if (_count == _capacity) {
    _capacity = _capacity ? 2 * _capacity : 4;
    _items = (__strong id *)realloc(_items, _capacity * sizeof(id));
    memset((void *)(_items + _count), 0, (_capacity - _count) * sizeof(id));
  }
  _items[_count++] = object;
}
- (id)objectAtIndexedSubscript:(NSUInteger)index {
  return index < _count ? _items[index] : nil;
}
- (Enumerator *)objectEnumerator {
  return [[Enumerator alloc] initWithList:self];
}
@end
