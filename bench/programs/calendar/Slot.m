#include "Slot.h"

@implementation Slot
+ (instancetype)slotWithStart:(NSInteger)start duration:(NSInteger)duration {
  Slot *slot = [self new];
  slot->_start = start;
  slot->_duration = duration;
  return slot;
}
- (NSInteger)end {
  return self.start + self.duration;
}
- (Slot *)slotByPadding:(NSInteger)minutes {
  return [Slot slotWithStart:self.start - minutes duration:self.duration + 2 * minutes];
}
- (BOOL)intersectsSlot:(Slot *)other {
  return self.start < other.end && other.start < self.end;
}
@end
