#include "Values.h"

int live_tokens;

@implementation Token
- (instancetype)init {
  live_tokens++;
  return [super init];
}
- (void)dealloc {
  live_tokens--;
}
@end

@implementation Number
- (instancetype)initWithValue:(long)value {
  if ((self = [super init]))
    _value = value;
  return self;
}
+ (instancetype)numberWithValue:(long)value {
  return [[self alloc] initWithValue:value];
}
- (Number *)plus:(Number *)other {
  return [Number numberWithValue:self.value + other.value];
}
@end

@implementation Tagged
- (instancetype)initWithValue:(long)value tag:(id)tag {
  if ((self = [super initWithValue:value]))
    _tag = tag;
  return self;
}
@end

@implementation Pair
@end

@implementation Countdown {
  long _left;
}
+ (instancetype)from:(long)start {
  Countdown *made = [self new];
  made->_left = start;
  return made;
}
- (long)next {
  return _left ? _left-- : 0;
}
@end

@implementation Shelf {
  Number *_numbers[8];
  int _count;
}
- (void)add:(Number *)number {
  _numbers[_count++] = number;
}
- (long)countOf:(Number *)wanted {
  long count = 0;
  for (int i = 0; i < _count; i++)
    count += _numbers[i].value == wanted.value;
  return count;
}
- (void)each:(void (^)(Number *))block {
  for (int i = 0; i < _count; i++)
    block(_numbers[i]);
}
@end

@implementation Countdown (Objects)
- (Number *)nextNumber {
  long value = [self next];
  return value ? [Number numberWithValue:value] : nil;
}
@end
