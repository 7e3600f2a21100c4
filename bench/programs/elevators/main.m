// Simulates a tower's elevators event by event: timers with weak targets, delegates and for-in.
#include "../../harness.h"
#include "Dispatcher.h"

enum { FLOORS = 21, CARS = 6 };

@interface Tower : NSObject <CarDelegate, TimerTarget>
@property(nonatomic, readonly) Clock *clock;
@property(nonatomic, readonly) long score;
@end

@implementation Tower {
  Dispatcher *_dispatcher;
  List<Car *> *_cars;
}
- (instancetype)initWithDispatcher:(Dispatcher *)dispatcher {
  if ((self = [super init])) {
    _dispatcher = dispatcher;
    _clock = [[Clock alloc] init];
    _cars = [List list];
    for (int i = 0; i < CARS; i++) {
      Car *car = i ? [[Car alloc] initWithClock:_clock] : [[ExpressCar alloc] initWithClock:_clock];
      car.delegate = self;
      [_cars addObject:car];
    }
    [_clock wake:self afterDelay:0];
  }
  return self;
}
- (void)timerDidFire {
  NSInteger origin = random_below(3) ? random_below(FLOORS) : 0;
  NSInteger destination = (origin + 1 + random_below(FLOORS - 1)) % FLOORS;
  Passenger *passenger = random_below(12)
                             ? [[Passenger alloc] initWithOrigin:origin destination:destination]
                             : [[Porter alloc] initWithOrigin:origin destination:destination];
  passenger.callTime = self.clock.time;
  [[_dispatcher carForPassenger:passenger amongCars:_cars] answerCall:passenger];
  [self.clock wake:self afterDelay:random_below(12)];
}
- (void)car:(Car *)car didDeliverPassenger:(Passenger *)passenger {
  _score = (_score * 31 + self.clock.time - passenger.callTime + car.floor) % 1000000007;
}
- (void)car:(Car *)car didLeavePassenger:(Passenger *)passenger {
  _score += passenger.weight;
}
@end

static long simulate(Dispatcher *dispatcher, long hours) {
  Tower *tower = [[Tower alloc] initWithDispatcher:dispatcher];
  [tower.clock runUntil:hours * 3600];
  return tower.score;
}

static long run(long hours) {
  long nearest = simulate([Dispatcher new], hours);
  return nearest + simulate([BalancingDispatcher new], hours);
}

int main(void) { return measure(run, 24); }
