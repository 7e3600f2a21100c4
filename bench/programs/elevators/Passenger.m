#include "Passenger.h"

@implementation Passenger
- (instancetype)initWithOrigin:(NSInteger)origin destination:(NSInteger)destination {
  if ((self = [super init])) {
    _origin = origin;
    _destination = destination;
  }
  return self;
}
- (NSInteger)weight {
  return 75;
}
- (NSInteger)boardingTime {
  return 1;
}
@end

@implementation Porter
- (NSInteger)weight {
  return [super weight] + 120;
}
- (NSInteger)boardingTime {
  return [super boardingTime] * 4;
}
@end
