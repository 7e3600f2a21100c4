#include "Planner.h"
#include "Road.h"

@implementation Planner {
  Map *_streets;
}

- (instancetype)initWithStreets:(Map *)streets {
  if ((self = [super init]))
    _streets = streets;
  return self;
}

- (Step *)routeFrom:(Place *)start to:(Place *)goal {
  Map *best = [[Map alloc] init];
  Queue *frontier = [[Queue alloc] init];
  Step *step = [[Step alloc] init];
  step.place = start;
  best[start] = step;
  for (; step && ![step.place isEqual:goal]; step = [frontier pop]) {
    if (best[step.place] != step)
      continue;
    for (Road *road in (List *)_streets[step.place]) {
      Step *known = best[road.destination];
      if (known && known.minutes <= step.minutes + road.minutes)
        continue;
      Step *next = [[Step alloc] init];
      next.place = road.destination;
      next.previous = step;
      next.minutes = step.minutes + road.minutes;
      next.minutesLeftAtLeast = [next.place blocksTo:goal];
      best[next.place] = next;
      [frontier push:next];
    }
  }
  return step;
}
@end
