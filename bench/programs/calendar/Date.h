#pragma once
#include <objc/NSObject.h>

// A day from Monday 1 January 2001 on. Months and days count from 1, weekdays from 0 for Monday.
@interface Date : NSObject
@property(nonatomic, readonly) NSInteger year, month, day, weekday, daysInMonth;
+ (instancetype)dateWithYear:(NSInteger)year month:(NSInteger)month day:(NSInteger)day;
- (Date *)dateByAddingDays:(NSUInteger)days;
- (NSInteger)daysSinceDate:(Date *)other;
@end
