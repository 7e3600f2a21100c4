// Finds shortest routes in a street grid with general collections: untyped receivers, -hash and
// -isEqual:, fast enumeration and short-lived keys.
#include "../../harness.h"
#include "Planner.h"
#include "Road.h"

enum { SIDE = 40 };

static Place *random_place(void) {
  int x = (int)random_below(SIDE);
  return [Place placeAtX:x y:(int)random_below(SIDE)];
}

static Map *make_streets(void) {
  static const int turns[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  Map *streets = [[Map alloc] init];
  for (int i = 0; i < SIDE * SIDE; i++) {
    List *roads = [[List alloc] init];
    for (int turn = 0; turn < 4; turn++) {
      int x = i % SIDE + turns[turn][0], y = i / SIDE + turns[turn][1];
      if (x >= 0 && x < SIDE && y >= 0 && y < SIDE && random_below(10))
        [roads addObject:[[Road alloc] initTo:[Place placeAtX:x y:y] minutes:1 + random_below(9)]];
    }
    streets[[Place placeAtX:i % SIDE y:i / SIDE]] = roads;
  }
  return streets;
}

static long run(long queries) {
  Planner *planner = [[Planner alloc] initWithStreets:make_streets()];
  long checksum = 0;
  for (long i = 0; i < queries; i++) {
    @autoreleasepool {
      Place *start = random_place();
      Step *arrival = [planner routeFrom:start to:random_place()];
      for (Step *step = arrival; step; step = step.previous)
        checksum += step.minutes + step.place.x;
    }
  }
  return checksum;
}

int main(void) { return measure(run, 250); }
