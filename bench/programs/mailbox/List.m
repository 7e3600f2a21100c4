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
  return _index < _list.count ? [_list objectAtIndex:_index++] : nil;
}
@end

@implementation List {
  __strong id *_storage;
  NSUInteger _capacity;
}
- (void)dealloc {
  for (NSUInteger i = 0; i < _count; i++)
    _storage[i] = nil;
  free((void *)_storage);
}
- (void)addObject:(id)object {
  if (_count == _capacity) {
    _capacity = _capacity ? 2 * _capacity : 4;
    _storage = (__strong id *)realloc((void *)_storage, _capacity * sizeof(id));
    memset((void *)(_storage + _count), 0, (_capacity - _count) * sizeof(id));
  }
  _storage[_count++] = object;
}
- (id)objectAtIndex:(NSUInteger)index {
  return _storage[index];
}
- (Enumerator *)objectEnumerator {
  return [[Enumerator alloc] initWithList:self];
}
@end
