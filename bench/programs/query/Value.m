#include "Value.h"

@interface Integer : Value
@property(nonatomic) long number;
@end
@implementation Integer
- (long)longValue {
  return _number;
}
- (double)doubleValue {
  return _number;
}
@end

@interface Real : Value
@property(nonatomic) double number;
@end
@implementation Real
- (long)longValue {
  return (long)_number;
}
- (double)doubleValue {
  return _number;
}
@end

@implementation Value
+ (Value *)null {
  static Value *null;
  return null ?: (null = [Value new]);
}
+ (Value *)valueWithLong:(long)value {
  Integer *integer = [Integer new];
  integer.number = value;
  return integer;
}
+ (Value *)valueWithDouble:(double)value {
  Real *real = [Real new];
  real.number = value;
  return real;
}
- (long)longValue {
  return 0;
}
- (double)doubleValue {
  return 0;
}
- (int)compare:(Value *)other {
  return (self.doubleValue > other.doubleValue) - (self.doubleValue < other.doubleValue);
}
- (NSUInteger)hash {
  return self.longValue;
}
- (BOOL)isEqual:(id)other {
  return [other isMemberOfClass:[self class]] && [self compare:other] == 0;
}
@end

@implementation Error
+ (instancetype)errorWithCode:(int)code {
  Error *error = [self new];
  error->_code = code;
  return error;
}
@end
