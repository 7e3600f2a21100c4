#include "Calendar.h"

enum { OPENING = 9 * 60, CLOSING = 17 * 60, SATURDAY = 5, HORIZON = 14 };

@implementation Calendar {
  List<Event *> *_events;
}
- (instancetype)init {
  if ((self = [super init]))
    _events = [List new];
  return self;
}
- (void)addEvent:(Event *)event {
  [_events addObject:event];
}
- (void)enumerateBusySlotsOnDate:(Date *)date usingBlock:(void (^)(Slot *))block {
  [_events enumerateObjectsUsingBlock:^(Event *event, __attribute__((unused)) BOOL *stop) {
    if ([event occursOnDate:date])
      block([event busySlot]);
  }];
}
@end

@implementation Team
- (instancetype)init {
  if ((self = [super init]))
    _members = [List new];
  return self;
}
- (void)addEvent:(Event *)event {
  [self.members
      enumerateObjectsUsingBlock:^(id<Attendee> member, __attribute__((unused)) BOOL *stop) {
        [member addEvent:event];
      }];
}
- (void)enumerateBusySlotsOnDate:(Date *)date usingBlock:(void (^)(Slot *))block {
  [self.members
      enumerateObjectsUsingBlock:^(id<Attendee> member, __attribute__((unused)) BOOL *stop) {
        [member enumerateBusySlotsOnDate:date usingBlock:block];
      }];
}
- (Slot *)freeSlotOfDuration:(NSInteger)duration onDate:(Date *)date {
  List<Slot *> *agenda = [List new];
  [self enumerateBusySlotsOnDate:date
                      usingBlock:^(Slot *slot) {
                        [agenda insertObject:slot
                             usingComparator:^(Slot *a, Slot *b) {
                               return a.start - b.start;
                             }];
                      }];
  __block Slot *candidate = [Slot slotWithStart:OPENING duration:duration];
  [agenda enumerateObjectsUsingBlock:^(Slot *busy, BOOL *stop) {
    if ([busy intersectsSlot:candidate])
      candidate = [Slot slotWithStart:busy.end duration:duration];
    else
      *stop = busy.start >= candidate.end;
  }];
  return candidate.end <= CLOSING ? candidate : nil;
}
- (Event *)bookMeetingOfDuration:(NSInteger)duration from:(Date *)first {
  for (NSUInteger offset = 0; offset < HORIZON; offset++) {
    Date *date = [first dateByAddingDays:offset];
    Slot *slot = date.weekday < SATURDAY ? [self freeSlotOfDuration:duration onDate:date] : nil;
    if (!slot)
      continue;
    Event *meeting = [Event eventOnDate:date slot:slot];
    [self addEvent:meeting];
    return meeting;
  }
  return nil;
}
@end
