#include "model.h"

@implementation Plain
@end

@implementation Counter
+ (instancetype)counter {
  return [[self alloc] init];
}
+ (long)unit {
  return 1;
}
- (instancetype)init {
  if ((self = [super init]))
    _value = 1;
  return self;
}
- (long)step:(long)by {
  return _value + by;
}
@end

@implementation Doubler
- (long)step:(long)by {
  return by * 2;
}
@end

@implementation Tripler
- (instancetype)init {
  if ((self = [super init]))
    self.value = 3;
  return self;
}
- (long)step:(long)by {
  return [super step:by] + by;
}
@end

@implementation Halver
- (long)step:(long)by {
  return by / 2;
}
@end

@implementation Labelled {
  id _label;
  long _serial;
}
- (instancetype)init {
  if ((self = [super init]))
    _serial = 7;
  return self;
}
@end

long escape(__unsafe_unretained id object) {
  __asm__ volatile("" : : "r"(object) : "memory");
  return object != nil;
}
