// Posts events to short-lived listeners: weak references, blocks, atomic properties and locks.
#include "../harness.h"
#include <objc/NSObject.h>

@interface Event : NSObject
@property long code;
@property(strong) id sender;
@end
@implementation Event
@end

@interface Subscription : NSObject
@property(weak) id listener;
@property(copy) void (^handler)(Event *);
@property(strong) Subscription *next;
@end
@implementation Subscription
@end

@interface Hub : NSObject
@end
@implementation Hub {
  Subscription *_first;
}
- (void)add:(id)listener handler:(void (^)(Event *))handler {
  Subscription *subscription = [[Subscription alloc] init];
  subscription.listener = listener;
  subscription.handler = handler;
  @synchronized(self) {
    subscription.next = _first;
    _first = subscription;
  }
}
- (void)post:(long)code {
  Event *event = [[Event alloc] init];
  event.code = code;
  event.sender = self;
  @synchronized(self) {
    for (Subscription *previous = nil, *each = _first; each; each = each.next) {
      if (each.listener)
        each.handler(event), previous = each;
      else if (previous)
        previous.next = each.next;
      else
        _first = each.next;
    }
  }
}
@end

static long heard;

@interface Listener : NSObject
@end
@implementation Listener
- (void)hear:(Event *)event {
  heard += event.code + (event.sender != nil);
}
- (instancetype)initWithHub:(Hub *)hub {
  if (!(self = [super init]))
    return nil;
  __weak Listener *weakSelf = self;
  [hub add:self
      handler:^(Event *event) {
        [weakSelf hear:event];
      }];
  return self;
}
@end

static long run(long rounds) {
  Hub *hub = [Hub new];
  static Listener *listeners[16];
  for (long i = 0; i < rounds; i++) {
    @autoreleasepool {
      listeners[i * 7 % 16] = [[Listener alloc] initWithHub:hub];
    }
    @autoreleasepool {
      [hub post:i];
    }
  }
  return heard;
}

int main(void) { return measure(run, 60000); }
