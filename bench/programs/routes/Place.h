#pragma once
#include <objc/NSObject.h>

/// A crossing, compared by value.
@interface Place : NSObject
@property(nonatomic, readonly) int x, y;
+ (instancetype)placeAtX:(int)x y:(int)y;
- (long)blocksTo:(Place *)other;
@end
