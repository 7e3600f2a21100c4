#include "Step.h"

@implementation Step
- (long)estimate {
  return self.minutes + self.minutesLeftAtLeast;
}
- (BOOL)precedes:(Step *)other {
  return self.estimate < other.estimate;
}
@end
