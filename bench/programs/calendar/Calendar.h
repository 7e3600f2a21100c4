#pragma once
#include "Event.h"

@protocol Attendee <NSObject>
- (void)enumerateBusySlotsOnDate:(Date *)date usingBlock:(void (^)(Slot *slot))block;
- (void)addEvent:(Event *)event;
@end

@interface Calendar : NSObject <Attendee>
@end

// Is busy whenever one of its members is.
@interface Team : NSObject <Attendee>
@property(readonly) List<id<Attendee>> *members;
// Takes the first free time of a working day in the next two weeks, or answers nil.
- (Event *)bookMeetingOfDuration:(NSInteger)duration from:(Date *)first;
@end
