#include "List.h"
#include <stdlib.h>
#include <string.h>

@implementation List {
  __strong id *_objects;
  NSUInteger _capacity;
}
- (void)dealloc {
  while (_count)
    _objects[--_count] = nil;
  free((void *)_objects);
}
- (void)addObject:(id)object {
  if (_count == _capacity) {
    _capacity = _capacity ? 2 * _capacity : 4;
    _objects = (__strong id *)realloc((void *)_objects, _capacity * sizeof(id));
    memset((void *)(_objects + _count), 0, (_capacity - _count) * sizeof(id));
  }
  _objects[_count++] = object;
}
- (void)insertObject:(id)object usingComparator:(NSInteger (^)(id, id))comparator {
  NSUInteger index = self.count;
  [self addObject:object];
  for (; index > 0 && comparator(_objects[index - 1], object) > 0; index--)
    _objects[index] = _objects[index - 1];
  _objects[index] = object;
}
- (void)enumerateObjectsUsingBlock:(void (^)(id, BOOL *))block {
  BOOL stop = NO;
  for (NSUInteger i = 0; i < _count && !stop; i++)
    block(_objects[i], &stop);
}
- (BOOL)containsObject:(id)object {
  for (NSUInteger i = 0; i < _count; i++)
    if ([_objects[i] isEqual:object])
      return YES;
  return NO;
}
@end
