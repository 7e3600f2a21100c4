#pragma once
#include <objc/NSObject.h>

@protocol TimerTarget <NSObject>
- (void)timerDidFire;
@end

// Simulated time, in seconds. Timers that are due together fire in the order in which they were
// set.
@interface Clock : NSObject
@property(nonatomic, readonly) long time;
- (void)wake:(id<TimerTarget>)target afterDelay:(long)delay;
- (void)runUntil:(long)time;
@end
