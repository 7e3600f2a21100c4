// Books meetings around recurring events, with dates and slots as values.
#include "harness.h"
#include "list.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

using std::make_shared, std::make_unique, std::shared_ptr, std::unique_ptr;

// Keeps a sorted list sorted. The item goes after its equals.
template <class T, class Less> static void insertSorted(List<T> &list, const T &item, Less less) {
  size_t index = list.count();
  list.add(item);
  for (; index > 0 && less(item, list[index - 1]); index--)
    list[index] = list[index - 1];
  list[index] = item;
}

// A day from Monday 1 January 2001 on. Months and days count from 1, weekdays from 0 for Monday.
class Date {
public:
  Date(long year, long month, long day) : year_(year), month_(month), day_(day) {
    long years = year - 2001;
    ordinal_ = years * 365 + years / 4 - years / 100 + years / 400 + day - 1;
    while (--month)
      ordinal_ += daysIn(year, month);
  }
  long year() const { return year_; }
  long month() const { return month_; }
  long day() const { return day_; }
  long weekday() const { return ordinal_ % 7; }
  long daysInMonth() const { return daysIn(year_, month_); }
  Date operator+(long days) const {
    long year = year_, month = month_, day = day_ + days;
    while (day > daysIn(year, month)) {
      day -= daysIn(year, month);
      year += month / 12;
      month = month % 12 + 1;
    }
    return {year, month, day};
  }
  long operator-(const Date &other) const { return ordinal_ - other.ordinal_; }
  bool operator==(const Date &other) const { return ordinal_ == other.ordinal_; }

private:
  static long daysIn(long year, long month) {
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return lengths[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 || year % 400 == 0));
  }
  long year_, month_, day_, ordinal_;
};

// A part of a day, in minutes from midnight.
struct Slot {
  long start, duration;
  long end() const { return start + duration; }
  Slot padded(long minutes) const { return {start - minutes, duration + 2 * minutes}; }
  bool intersects(const Slot &other) const { return start < other.end() && other.start < end(); }
};

// A plain Recurrence repeats every so many days.
struct Recurrence {
  long interval;
  explicit Recurrence(long interval) : interval(interval) {}
  virtual ~Recurrence() = default;
  virtual long periods(const Date &start, const Date &date) const { return date - start; }
  virtual bool includes(const Date &date, const Date &start) const {
    return date - start >= 0 && periods(start, date) % interval == 0;
  }
};

struct Weekly : Recurrence {
  unsigned long weekdays; // Bit 0 is Monday.
  Weekly(long interval, unsigned long weekdays) : Recurrence(interval), weekdays(weekdays) {}
  long periods(const Date &start, const Date &date) const override {
    return (Recurrence::periods(start, date) + start.weekday()) / 7;
  }
  bool includes(const Date &date, const Date &start) const override {
    return (weekdays >> date.weekday() & 1) && Recurrence::includes(date, start);
  }
};

// Keeps the day of the month, or takes the last day of a month that is too short.
struct Monthly : Recurrence {
  using Recurrence::Recurrence;
  long periods(const Date &start, const Date &date) const override {
    return (date.year() - start.year()) * 12 + date.month() - start.month();
  }
  bool includes(const Date &date, const Date &start) const override {
    return date.day() == std::min(start.day(), date.daysInMonth()) &&
           Recurrence::includes(date, start);
  }
};

struct Event {
  Date date;
  Slot slot;
  unique_ptr<Recurrence> recurrence;
  long travelTime = 0;
  List<Date> cancellations;
  Event(const Date &date, const Slot &slot) : date(date), slot(slot) {}
  bool occursOn(const Date &day) const {
    bool due = date == day || (recurrence && recurrence->includes(day, date));
    return due && std::find(cancellations.begin(), cancellations.end(), day) == cancellations.end();
  }
  Slot busySlot() const { return travelTime ? slot.padded(travelTime) : slot; }
};

using SlotVisitor = std::function<void(const Slot &)>;

struct Attendee {
  virtual ~Attendee() = default;
  virtual void forEachBusySlot(const Date &date, const SlotVisitor &visit) const = 0;
  virtual void add(const shared_ptr<Event> &event) = 0;
};

struct Calendar : Attendee {
  List<shared_ptr<Event>> events;
  void add(const shared_ptr<Event> &event) override { events.add(event); }
  void forEachBusySlot(const Date &date, const SlotVisitor &visit) const override {
    for (const auto &event : events)
      if (event->occursOn(date))
        visit(event->busySlot());
  }
};

enum { OPENING = 9 * 60, CLOSING = 17 * 60, SATURDAY = 5, HORIZON = 14 };

// Is busy whenever one of its members is.
struct Team : Attendee {
  List<shared_ptr<Attendee>> members;
  void add(const shared_ptr<Event> &event) override {
    for (const auto &member : members)
      member->add(event);
  }
  void forEachBusySlot(const Date &date, const SlotVisitor &visit) const override {
    for (const auto &member : members)
      member->forEachBusySlot(date, visit);
  }
  std::optional<Slot> freeSlot(long duration, const Date &date) const {
    List<Slot> agenda;
    forEachBusySlot(date, [&](const Slot &slot) {
      insertSorted(agenda, slot, [](const Slot &a, const Slot &b) { return a.start < b.start; });
    });
    Slot candidate{OPENING, duration};
    for (const Slot &busy : agenda) {
      if (busy.intersects(candidate))
        candidate = {busy.end(), duration};
      else if (busy.start >= candidate.end())
        break;
    }
    if (candidate.end() > CLOSING)
      return std::nullopt;
    return candidate;
  }
  // Takes the first free time of a working day in the next two weeks, or answers null.
  shared_ptr<Event> bookMeeting(long duration, const Date &first) {
    for (long offset = 0; offset < HORIZON; offset++) {
      Date date = first + offset;
      auto slot = date.weekday() < SATURDAY ? freeSlot(duration, date) : std::nullopt;
      if (!slot)
        continue;
      auto meeting = make_shared<Event>(date, *slot);
      add(meeting);
      return meeting;
    }
    return nullptr;
  }
};

enum { PEOPLE = 24, HABITS = 8, REQUESTS = 120 };

static unique_ptr<Recurrence> randomRecurrence() {
  long kind = random_below(4), interval = 1 + random_below(2);
  if (kind == 0)
    return make_unique<Recurrence>(interval * 3);
  if (kind == 1)
    return make_unique<Monthly>(interval);
  return make_unique<Weekly>(interval, 1 + random_below(31));
}

static shared_ptr<Calendar> randomCalendar(const Date &first) {
  auto calendar = make_shared<Calendar>();
  for (int i = 0; i < HABITS; i++) {
    long start = 8 * 60 + 30 * random_below(20), duration = 15 * (1 + random_below(4));
    auto event = make_shared<Event>(first + random_below(31), Slot{start, duration});
    event->recurrence = randomRecurrence();
    event->travelTime = random_below(4) ? 0 : 15;
    for (long left = random_below(4); left > 0; left--)
      event->cancellations.add(first + random_below(90));
    calendar->add(event);
  }
  return calendar;
}

static long planQuarter(const Date &first) {
  shared_ptr<Calendar> people[PEOPLE];
  for (auto &person : people)
    person = randomCalendar(first);
  long checksum = 0;
  for (int i = 0; i < REQUESTS; i++) {
    Team team;
    long person = random_below(PEOPLE), size = 2 + random_below(6);
    while (size--)
      team.members.add(people[(person + 5 * size) % PEOPLE]);
    Date earliest = first + random_below(90);
    auto meeting = team.bookMeeting(30 * (1 + random_below(5)), earliest);
    if (meeting && random_below(8) == 0)
      meeting->recurrence = make_unique<Weekly>(2, 1 << meeting->date.weekday());
    long when = meeting ? meeting->date.day() * 1440 + meeting->slot.start : 0;
    checksum = (checksum * 31 + when) % 1000000007;
  }
  return checksum;
}

static long run(long quarters) {
  long checksum = 0;
  for (long i = 0; i < quarters; i++)
    checksum += planQuarter({2020 + i / 4, 1 + i % 4 * 3, 1});
  return checksum;
}

int main() { return measure(run, 48); }
