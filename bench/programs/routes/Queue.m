#include "Queue.h"
#include "List.h"

@implementation Queue {
  List *_heap;
}

- (instancetype)init {
  if ((self = [super init]))
    _heap = [[List alloc] init];
  return self;
}

- (void)push:(id<Ordered>)item {
  NSUInteger hole = _heap.count;
  for (; hole > 0 && [item precedes:_heap[(hole - 1) / 2]]; hole = (hole - 1) / 2)
    _heap[hole] = _heap[(hole - 1) / 2];
  _heap[hole] = item;
}

- (id)pop {
  if (_heap.count == 0)
    return nil;
  id first = _heap[0], last = [_heap takeLastObject];
  NSUInteger hole = 0, count = _heap.count;
  for (NSUInteger child = 1; child < count; hole = child, child = 2 * hole + 1) {
    if (child + 1 < count && [_heap[child + 1] precedes:_heap[child]])
      child++;
    if (![_heap[child] precedes:last])
      break;
    _heap[hole] = _heap[child];
  }
  if (count > 0)
    _heap[hole] = last;
  return first;
}
@end
