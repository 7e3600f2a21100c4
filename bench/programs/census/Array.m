#include "Collections.h"
#include <stdlib.h>

@implementation Enumerator {
  Array *_array;
  NSUInteger _next;
}
- (instancetype)initWithArray:(Array *)array {
  if ((self = [super init]))
    _array = array;
  return self;
}
- (id)nextObject {
  return _next < _array.count ? _array[_next++] : nil;
}
@end

enum { CAPACITY = 64 };

@implementation Array {
  id _items[CAPACITY];
}
- (void)addObject:(id)object {
  if (_count == CAPACITY)
    abort();
  _items[_count++] = object;
}
- (id)objectAtIndexedSubscript:(NSUInteger)index {
  return _items[index];
}
- (Enumerator *)objectEnumerator {
  return [[Enumerator alloc] initWithArray:self];
}
- (void)enumerateObjectsUsingBlock:(void (^)(id, BOOL *))block {
  BOOL stop = NO;
  for (NSUInteger i = 0; i < self.count && !stop; i++)
    block(self[i], &stop);
}
- (NSUInteger)countOfObjectsPassingTest:(BOOL (^)(id))test {
  __block NSUInteger count = 0;
  [self enumerateObjectsUsingBlock:^(id object, BOOL *stop) {
    count += test(object);
  }];
  return count;
}
@end
