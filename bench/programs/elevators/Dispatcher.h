#pragma once
#include "Car.h"

// Gives each call to the car that costs least: by default, the nearest.
@interface Dispatcher : NSObject
- (Car *)carForPassenger:(Passenger *)passenger amongCars:(List<Car *> *)cars;
@end

// Also counts the stops that a car owes, and whether it must turn round.
@interface BalancingDispatcher : Dispatcher
@end
