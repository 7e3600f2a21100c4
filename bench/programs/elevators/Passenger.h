#pragma once
#include <objc/NSObject.h>

@interface Passenger : NSObject
@property(nonatomic, readonly) NSInteger origin, destination, weight, boardingTime;
@property(nonatomic) long callTime;
- (instancetype)initWithOrigin:(NSInteger)origin destination:(NSInteger)destination;
@end

// Brings a trolley.
@interface Porter : Passenger
@end
