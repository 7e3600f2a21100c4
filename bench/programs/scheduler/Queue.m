#include "Queue.h"

@interface Link : NSObject
@property(nonatomic, strong) id object;
@property(nonatomic, strong) Link *next;
@end
@implementation Link
@end

@implementation Queue {
  Link *_head, *_tail;
}
- (void)enqueue:(id)object {
  Link *link = [[Link alloc] init];
  link.object = object;
  if (_tail)
    _tail.next = link;
  else
    _head = link;
  _tail = link;
  _count++;
}
- (id)dequeue {
  Link *link = _head;
  if (!link)
    return nil;
  _head = link.next;
  if (!_head)
    _tail = nil;
  _count--;
  return link.object;
}
@end
