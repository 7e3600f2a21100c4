#include "Date.h"

static NSInteger days_in_month(NSInteger year, NSInteger month) {
  static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  return lengths[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 || year % 400 == 0));
}

@implementation Date {
  NSInteger _ordinal;
}
- (instancetype)initWithYear:(NSInteger)year month:(NSInteger)month day:(NSInteger)day {
  self = [super init];
  if (!self)
    return nil;
  _year = year, _month = month, _day = day;
  NSInteger years = year - 2001;
  _ordinal = years * 365 + years / 4 - years / 100 + years / 400 + day - 1;
  while (--month)
    _ordinal += days_in_month(year, month);
  return self;
}
+ (instancetype)dateWithYear:(NSInteger)year month:(NSInteger)month day:(NSInteger)day {
  return [[self alloc] initWithYear:year month:month day:day];
}
- (NSInteger)weekday {
  return _ordinal % 7;
}
- (NSInteger)daysInMonth {
  return days_in_month(self.year, self.month);
}
- (Date *)dateByAddingDays:(NSUInteger)days {
  NSInteger year = self.year, month = self.month, day = self.day + days;
  while (day > days_in_month(year, month)) {
    day -= days_in_month(year, month);
    year += month / 12;
    month = month % 12 + 1;
  }
  return [Date dateWithYear:year month:month day:day];
}
- (NSInteger)daysSinceDate:(Date *)other {
  return _ordinal - other->_ordinal;
}
- (NSUInteger)hash {
  return _ordinal;
}
- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[Date class]] && [self daysSinceDate:other] == 0;
}
@end
