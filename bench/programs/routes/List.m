#include "List.h"
#include <stdlib.h>
#include <string.h>

@implementation List {
  __strong id *_objects;
  NSUInteger _capacity;
  unsigned long _mutations;
}

- (void)dealloc {
  for (NSUInteger i = 0; i < _count; i++)
    _objects[i] = nil;
  free((void *)_objects);
}

- (id)objectAtIndexedSubscript:(NSUInteger)index {
  return index < _count ? _objects[index] : nil;
}

- (void)setObject:(id)object atIndexedSubscript:(NSUInteger)index {
  if (index == _capacity) {
    _capacity = _capacity ? 2 * _capacity : 4;
    void *grown = realloc((void *)_objects, _capacity * sizeof(id));
    if (!grown)
      abort();
    _objects = (__strong id *)grown;
    memset((void *)(_objects + index), 0, (_capacity - index) * sizeof(id));
  }
  if (index == _count)
    _count++;
  _objects[index] = object;
  _mutations++;
}

- (void)addObject:(id)object {
  self[self.count] = object;
}

- (id)takeLastObject {
  id last = _objects[--_count];
  _objects[_count] = nil;
  _mutations++;
  return last;
}

- (NSUInteger)countByEnumeratingWithState:(EnumerationState *)state
                                  objects:(__unsafe_unretained id *)buffer
                                    count:(NSUInteger)capacity {
  if (state->state++)
    return 0;
  state->items = (__unsafe_unretained id *)(void *)_objects;
  state->mutations = &_mutations;
  return _count;
}
@end
