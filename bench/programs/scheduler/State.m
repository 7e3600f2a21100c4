#include "State.h"

@implementation State
- (BOOL)isRunnable {
  return NO;
}
- (State *)stateAfterDelivery {
  return self;
}
- (State *)stateAtTime:(long)time {
  return self;
}
@end

@implementation Ready
+ (instancetype)sharedState {
  static Ready *shared;
  if (!shared)
    shared = [[self alloc] init];
  return shared;
}
- (BOOL)isRunnable {
  return YES;
}
@end

@implementation Waiting
+ (instancetype)sharedState {
  static Waiting *shared;
  if (!shared)
    shared = [[self alloc] init];
  return shared;
}
- (State *)stateAfterDelivery {
  return [Ready sharedState];
}
@end

@implementation Sleeping {
  long _alarm;
}
+ (instancetype)stateUntil:(long)time {
  Sleeping *state = [[self alloc] init];
  state->_alarm = time;
  return state;
}
- (State *)stateAtTime:(long)time {
  return time >= _alarm ? [Ready sharedState] : self;
}
@end
