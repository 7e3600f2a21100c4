#pragma once
#include "Place.h"

@interface Road : NSObject
@property(nonatomic, readonly) Place *destination;
@property(nonatomic, readonly) long minutes;
- (instancetype)initTo:(Place *)destination minutes:(long)minutes;
@end
