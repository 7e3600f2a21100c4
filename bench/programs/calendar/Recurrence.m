#include "Recurrence.h"

@implementation Recurrence
- (instancetype)initWithInterval:(NSInteger)interval {
  if ((self = [super init]))
    _interval = interval;
  return self;
}
- (NSInteger)periodsFrom:(Date *)start to:(Date *)date {
  return [date daysSinceDate:start];
}
- (BOOL)includesDate:(Date *)date startingOn:(Date *)start {
  return [date daysSinceDate:start] >= 0 && [self periodsFrom:start to:date] % self.interval == 0;
}
@end

@implementation Weekly {
  NSUInteger _weekdays;
}
- (instancetype)initWithInterval:(NSInteger)interval weekdays:(NSUInteger)weekdays {
  if ((self = [super initWithInterval:interval]))
    _weekdays = weekdays;
  return self;
}
- (NSInteger)periodsFrom:(Date *)start to:(Date *)date {
  return ([super periodsFrom:start to:date] + start.weekday) / 7;
}
- (BOOL)includesDate:(Date *)date startingOn:(Date *)start {
  return (_weekdays >> date.weekday & 1) && [super includesDate:date startingOn:start];
}
@end

@implementation Monthly
- (NSInteger)periodsFrom:(Date *)start to:(Date *)date {
  return (date.year - start.year) * 12 + date.month - start.month;
}
- (BOOL)includesDate:(Date *)date startingOn:(Date *)start {
  NSInteger day = start.day < date.daysInMonth ? start.day : date.daysInMonth;
  return date.day == day && [super includesDate:date startingOn:start];
}
@end
