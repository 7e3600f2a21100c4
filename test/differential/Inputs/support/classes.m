// Classes that the plugin never sees. Three are receivers that no guard in a program expects:
// a tagged pointer, a class with another layout, and a proxy.
#include "support.h"

#include "../../../include/check.h"

enum { TINY_TAG = 1 };

@implementation Padded {
  char _padding[20];
}
@end

@implementation Token {
  Word _serial;
}
- (instancetype)initWithSerial:(Word)serial {
  if ((self = [super init]))
    _serial = serial;
  return self;
}
- (void)dealloc {
  note_death(_serial);
  [super dealloc];
}
@end

@implementation Plain
- (Word)serial {
  return (Word)self;
}
- (const Word *)serialAddress {
  return NULL;
}
- (long)weight {
  return 3;
}
- (void)setWeight:(long)weight {
  NOTE(weight);
}
- (id<Worker>)child {
  return nil;
}
- (void)setChild:(id<Worker>)child {
  NOTE(child.serial);
}
- (id<Worker>)friend {
  return self;
}
- (Word)work0:(Word)sum with:(id<Worker>)other {
  return sum + self.serial + other.serial;
}
- (id<Worker>)find1:(Word)sum with:(id<Worker>)other {
  return [other work0:sum with:self] & 1 ? other : self;
}
- (Word)work2:(Word)sum with:(id<Worker>)other {
  return sum ^ [self find1:sum with:other].serial;
}
- (id<Worker>)newFind3:(Word)sum with:(id<Worker>)other {
  return [other retain];
}
- (id)copyWithZone:(NSZone *)zone {
  return [self retain];
}
- (void)clear {
}
@end

@interface Tiny : Plain
@end
@implementation Tiny
+ (void)load {
  CHECK(objc_registerSmallObjectClass_np(self, TINY_TAG));
}
@end

id<Worker> tagged(Word value) { return (id)(value << OBJC_SMALL_OBJECT_SHIFT | TINY_TAG); }

@implementation Stranger
@synthesize child = _child, weight = _weight, serial = _serial;
- (instancetype)init {
  if ((self = [super init]))
    note_birth(self, &_serial);
  return self;
}
- (void)clear {
  require_alive(_child);
  STORE(_child, nil);
}
- (void)dealloc {
  note_death(_serial);
  [_child release];
  [super dealloc];
}
@end

@interface Proxy : NSObject
@property(nonatomic, readonly) Word serial;
@end
@implementation Proxy {
  Stranger *_target;
}
- (instancetype)init {
  if ((self = [super init])) {
    note_birth((id)self, &_serial);
    _target = [Stranger new];
  }
  return self;
}
- (id)forwardingTargetForSelector:(SEL)selector {
  return _target;
}
- (void)dealloc {
  note_death(_serial);
  [_target release];
  [super dealloc];
}
@end
