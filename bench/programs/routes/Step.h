#pragma once
#include "Place.h"
#include "Queue.h"

/// A way to reach a place.
@interface Step : NSObject <Ordered>
@property(nonatomic, strong) Place *place;
@property(nonatomic, strong) Step *previous;
@property(nonatomic) long minutes, minutesLeftAtLeast;
@end
