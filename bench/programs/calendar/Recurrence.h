#pragma once
#include "Date.h"

// A plain Recurrence repeats every so many days.
@interface Recurrence : NSObject
@property(nonatomic, readonly) NSInteger interval;
- (instancetype)initWithInterval:(NSInteger)interval;
- (BOOL)includesDate:(Date *)date startingOn:(Date *)start;
@end

@interface Weekly : Recurrence
// Bit 0 of the weekdays is Monday.
- (instancetype)initWithInterval:(NSInteger)interval weekdays:(NSUInteger)weekdays;
@end

// Keeps the day of the month, or takes the last day of a month that is too short.
@interface Monthly : Recurrence
@end
