#include "Event.h"

@implementation Event {
  List<Date *> *_cancellations;
}
+ (instancetype)eventOnDate:(Date *)date slot:(Slot *)slot {
  Event *event = [self new];
  event->_date = date;
  event->_slot = slot;
  return event;
}
- (void)cancelOnDate:(Date *)date {
  if (!_cancellations)
    _cancellations = [List new];
  [_cancellations addObject:date];
}
- (BOOL)occursOnDate:(Date *)date {
  if (![self.date isEqual:date] && ![self.recurrence includesDate:date startingOn:self.date])
    return NO;
  return ![_cancellations containsObject:date];
}
- (Slot *)busySlot {
  return self.travelTime ? [self.slot slotByPadding:self.travelTime] : self.slot;
}
@end
