#include "Clock.h"

@interface Timer : NSObject
@property(nonatomic) long fireTime;
@property(nonatomic, weak) id<TimerTarget> target;
@property(nonatomic, strong) Timer *later;
@end

@implementation Timer
@end

@implementation Clock {
  Timer *_soonest;
}
- (void)wake:(id<TimerTarget>)target afterDelay:(long)delay {
  Timer *timer = [[Timer alloc] init], *earlier = nil;
  timer.fireTime = self.time + delay;
  timer.target = target;
  for (Timer *other = _soonest; other && other.fireTime <= timer.fireTime; other = other.later)
    earlier = other;
  timer.later = earlier ? earlier.later : _soonest;
  if (earlier)
    earlier.later = timer;
  else
    _soonest = timer;
}
- (void)runUntil:(long)time {
  while (_soonest && _soonest.fireTime <= time)
    @autoreleasepool {
      Timer *timer = _soonest;
      _soonest = timer.later;
      _time = timer.fireTime;
      [timer.target timerDidFire];
    }
}
@end
