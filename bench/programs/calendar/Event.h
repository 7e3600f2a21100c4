#pragma once
#include "List.h"
#include "Recurrence.h"
#include "Slot.h"

@interface Event : NSObject
@property(readonly) Date *date;
@property(readonly) Slot *slot;
// Nil for an event that happens once.
@property(strong) Recurrence *recurrence;
@property NSInteger travelTime;
+ (instancetype)eventOnDate:(Date *)date slot:(Slot *)slot;
- (void)cancelOnDate:(Date *)date;
- (BOOL)occursOnDate:(Date *)date;
- (Slot *)busySlot;
@end
