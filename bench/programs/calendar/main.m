// Books meetings around recurring events: dates as objects, nested blocks and atomic properties.
#include "../../harness.h"
#include "Calendar.h"

enum { PEOPLE = 24, HABITS = 8, REQUESTS = 120 };

static Recurrence *random_recurrence(void) {
  NSInteger kind = random_below(4), interval = 1 + random_below(2);
  if (kind == 0)
    return [[Recurrence alloc] initWithInterval:interval * 3];
  if (kind == 1)
    return [[Monthly alloc] initWithInterval:interval];
  return [[Weekly alloc] initWithInterval:interval weekdays:1 + random_below(31)];
}

static Calendar *random_calendar(Date *first) {
  Calendar *calendar = [Calendar new];
  for (int i = 0; i < HABITS; i++) {
    NSInteger start = 8 * 60 + 30 * random_below(20), duration = 15 * (1 + random_below(4));
    Event *event = [Event eventOnDate:[first dateByAddingDays:random_below(31)]
                                 slot:[Slot slotWithStart:start duration:duration]];
    event.recurrence = random_recurrence();
    event.travelTime = random_below(4) ? 0 : 15;
    for (long left = random_below(4); left > 0; left--)
      [event cancelOnDate:[first dateByAddingDays:random_below(90)]];
    [calendar addEvent:event];
  }
  return calendar;
}

static long plan_quarter(Date *first) {
  Calendar *people[PEOPLE];
  for (int i = 0; i < PEOPLE; i++)
    people[i] = random_calendar(first);
  long checksum = 0;
  for (int i = 0; i < REQUESTS; i++)
    @autoreleasepool {
      Team *team = [Team new];
      long person = random_below(PEOPLE), size = 2 + random_below(6);
      while (size--)
        [team.members addObject:people[(person + 5 * size) % PEOPLE]];
      Date *earliest = [first dateByAddingDays:random_below(90)];
      Event *meeting = [team bookMeetingOfDuration:30 * (1 + random_below(5)) from:earliest];
      if (meeting && random_below(8) == 0)
        meeting.recurrence = [[Weekly alloc] initWithInterval:2 weekdays:1 << meeting.date.weekday];
      checksum = (checksum * 31 + meeting.date.day * 1440 + meeting.slot.start) % 1000000007;
    }
  return checksum;
}

static long run(long quarters) {
  long checksum = 0;
  for (long i = 0; i < quarters; i++)
    @autoreleasepool {
      checksum += plan_quarter([Date dateWithYear:2020 + i / 4 month:1 + i % 4 * 3 day:1]);
    }
  return checksum;
}

int main(void) { return measure(run, 48); }
