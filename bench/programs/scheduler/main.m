// Runs a packet pipeline of cooperative tasks: queues, state objects, weak back-references and a
// delegate.
#include "../../harness.h"
#include "Monitor.h"

enum { ROUTER = 0, FIRST_WORKER = 1, BATCHER = 5, CHECKER = 6 };

static long simulate(Monitor *monitor, long ticks) {
  Scheduler *scheduler = [[Scheduler alloc] init];
  scheduler.delegate = monitor;
  [scheduler addTask:[[Router alloc] initWithPriority:1 target:FIRST_WORKER]];
  for (int i = 0; i < 4; i++)
    [scheduler addTask:[[Worker alloc] initWithPriority:1 target:i % 2 ? BATCHER : CHECKER]];
  [scheduler addTask:[[Batcher alloc] initWithPriority:2 target:CHECKER]];
  [scheduler addTask:[[Checker alloc] initWithPriority:2 target:ROUTER]];
  for (int i = 0; i < 3; i++)
    [scheduler addTask:[[Source alloc] initWithPriority:0 target:ROUTER]];
  while (scheduler.time < ticks)
    @autoreleasepool {
      [scheduler tick];
    }
  return monitor.total;
}

static long run(long ticks) {
  return simulate([Monitor new], ticks) + simulate([Policer new], ticks);
}

int main(void) { return measure(run, 10000); }
