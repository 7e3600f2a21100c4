#include "Dispatcher.h"
#include <stdlib.h>

@implementation Dispatcher
- (long)costOfCar:(Car *)car forPassenger:(Passenger *)passenger {
  return labs(car.floor - passenger.origin) * car.secondsPerFloor;
}
- (Car *)carForPassenger:(Passenger *)passenger amongCars:(List<Car *> *)cars {
  Car *best = nil;
  long lowest = 0;
  for (Car *car in cars) {
    if (![car servesFloor:passenger.origin] || ![car servesFloor:passenger.destination])
      continue;
    long cost = [self costOfCar:car forPassenger:passenger];
    if (!best || cost < lowest) {
      best = car;
      lowest = cost;
    }
  }
  return best;
}
@end

@implementation BalancingDispatcher
- (long)costOfCar:(Car *)car forPassenger:(Passenger *)passenger {
  long cost = [super costOfCar:car forPassenger:passenger];
  if ((passenger.origin - car.floor) * car.direction < 0)
    cost += 30;
  return cost + 5 * (car.riders.count + car.callers.count);
}
@end
