#pragma once
#include "Clock.h"
#include "List.h"
#include "Passenger.h"
@class Car;

typedef enum { DirectionDown = -1, DirectionNone, DirectionUp } Direction;

@protocol CarDelegate <NSObject>
- (void)car:(Car *)car didDeliverPassenger:(Passenger *)passenger;
@optional
- (void)car:(Car *)car didLeavePassenger:(Passenger *)passenger;
@end

// Keeps its direction for as long as it has a stop ahead.
@interface Car : NSObject <TimerTarget>
@property(nonatomic, weak) id<CarDelegate> delegate;
@property(nonatomic, readonly) NSInteger floor, load, capacity, secondsPerFloor;
@property(nonatomic, readonly) Direction direction;
@property(nonatomic, readonly) List<Passenger *> *riders, *callers;
- (instancetype)initWithClock:(Clock *)clock;
- (BOOL)servesFloor:(NSInteger)floor;
- (void)answerCall:(Passenger *)passenger;
@end

// Is faster and larger, and stops at every fourth floor only.
@interface ExpressCar : Car
@end
