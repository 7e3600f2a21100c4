#include "Car.h"

enum { DOOR_SECONDS = 4 };

@interface Car ()
@property(nonatomic, readwrite) NSInteger floor, capacity, secondsPerFloor;
@property(nonatomic, readwrite) Direction direction;
@property(nonatomic, readwrite, strong) List<Passenger *> *riders, *callers;
@property(nonatomic, strong) Clock *clock;
@property(nonatomic, getter=isBusy) BOOL busy;
@end

@implementation Car
- (instancetype)initWithClock:(Clock *)clock {
  if ((self = [super init])) {
    _clock = clock;
    _capacity = 450;
    _secondsPerFloor = 2;
    _riders = [List list];
    _callers = [List list];
  }
  return self;
}
- (BOOL)servesFloor:(NSInteger)floor {
  return YES;
}
- (NSInteger)load {
  NSInteger load = 0;
  for (Passenger *rider in self.riders)
    load += rider.weight;
  return load;
}
- (void)answerCall:(Passenger *)passenger {
  [self.callers addObject:passenger];
  if (!self.isBusy)
    [self.clock wake:self afterDelay:0];
  self.busy = YES;
}
- (Direction)directionToFloor:(NSInteger)floor {
  return (floor > self.floor) - (floor < self.floor);
}
- (BOOL)hasStopInDirection:(Direction)direction {
  for (Passenger *rider in self.riders)
    if ([self directionToFloor:rider.destination] == direction)
      return YES;
  for (Passenger *caller in self.callers)
    if ([self directionToFloor:caller.origin] == direction)
      return YES;
  return NO;
}
- (long)exchangePassengers {
  long seconds = DOOR_SECONDS;
  List<Passenger *> *staying = [List list], *waiting = [List list];
  for (Passenger *rider in self.riders) {
    if (rider.destination == self.floor) {
      seconds += rider.boardingTime;
      [self.delegate car:self didDeliverPassenger:rider];
    } else {
      [staying addObject:rider];
    }
  }
  self.riders = staying;
  for (Passenger *caller in self.callers) {
    if (caller.origin == self.floor && self.load + caller.weight <= self.capacity) {
      seconds += caller.boardingTime;
      [self.riders addObject:caller];
      continue;
    }
    [waiting addObject:caller];
    if (caller.origin == self.floor && [self.delegate respondsToSelector:@selector(car:
                                                                             didLeavePassenger:)])
      [self.delegate car:self didLeavePassenger:caller];
  }
  self.callers = waiting;
  return seconds;
}
- (void)timerDidFire {
  long seconds = [self hasStopInDirection:DirectionNone] ? [self exchangePassengers] : 0;
  Direction onward = self.direction ?: DirectionUp;
  if ([self hasStopInDirection:onward])
    self.direction = onward;
  else
    self.direction = [self hasStopInDirection:-onward] ? -onward : DirectionNone;
  self.floor += self.direction;
  self.busy = self.direction != DirectionNone;
  if (self.isBusy)
    [self.clock wake:self afterDelay:seconds + self.secondsPerFloor];
}
@end

@implementation ExpressCar
- (instancetype)initWithClock:(Clock *)clock {
  if ((self = [super initWithClock:clock])) {
    self.capacity *= 2;
    self.secondsPerFloor = 1;
  }
  return self;
}
- (BOOL)servesFloor:(NSInteger)floor {
  return floor % 4 == 0;
}
@end
