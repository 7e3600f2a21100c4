#include "Node.h"

@implementation Node
- (instancetype)followedBy:(Node *)node {
  Node *last = self;
  while (last.next)
    last = last.next;
  last.next = node;
  return self;
}
- (BOOL)match:(Match *)match at:(NSUInteger)position {
  return !self.next || [self.next match:match at:position];
}
@end

@implementation Mark {
  NSUInteger _index;
}
+ (instancetype)markWithIndex:(NSUInteger)index {
  Mark *mark = [[self alloc] init];
  mark->_index = index;
  return mark;
}
- (BOOL)match:(Match *)match at:(NSUInteger)position {
  NSInteger former = [match moveMark:_index to:position];
  if ([super match:match at:position])
    return YES;
  [match moveMark:_index to:former];
  return NO;
}
@end

@implementation Branch {
  Node *_first, *_second;
}
- (instancetype)initWithFirst:(Node *)first second:(Node *)second {
  if ((self = [super init])) {
    self.next = [Node new];
    _first = [first followedBy:self.next];
    _second = [second followedBy:self.next];
  }
  return self;
}
- (BOOL)match:(Match *)match at:(NSUInteger)position {
  return [_first match:match at:position] || [_second match:match at:position];
}
@end

@interface LoopEnd : Node
@property(nonatomic, weak) Repeat *loop;
@end

@implementation LoopEnd
- (BOOL)match:(Match *)match at:(NSUInteger)position {
  Repeat *loop = self.loop;
  return [loop match:match at:position] || [loop.next match:match at:position];
}
@end

@implementation Repeat {
  Node *_body;
}
- (instancetype)initWithBody:(Node *)body {
  if ((self = [super init])) {
    LoopEnd *end = [LoopEnd new];
    end.loop = self;
    _body = [body followedBy:end];
  }
  return self;
}
- (BOOL)match:(Match *)match at:(NSUInteger)position {
  return [_body match:match at:position];
}
@end
