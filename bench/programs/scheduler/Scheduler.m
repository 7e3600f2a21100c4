#include "Scheduler.h"
#include "List.h"

enum { PRIORITIES = 3, SLICES_PER_TICK = 32 };

@implementation Scheduler {
  List<Task *> *_tasks;
  Queue<Task *> *_runnable[PRIORITIES];
}
- (instancetype)init {
  if ((self = [super init])) {
    _tasks = [List list];
    for (int i = 0; i < PRIORITIES; i++)
      _runnable[i] = [[Queue alloc] init];
  }
  return self;
}
- (void)addTask:(Task *)task {
  task.scheduler = self;
  task.identifier = (int)_tasks.count;
  [_tasks addObject:task];
  [_runnable[task.priority] enqueue:task];
}
- (void)move:(Task *)task toState:(State *)state {
  if (state.isRunnable && !task.state.isRunnable)
    [_runnable[task.priority] enqueue:task];
  task.state = state;
}
- (void)send:(Packet *)packet to:(int)identifier {
  Task *task = _tasks[identifier];
  id<SchedulerDelegate> delegate = self.delegate;
  if ([delegate respondsToSelector:@selector(scheduler:shouldDeliverPacket:toTask:)] &&
      ![delegate scheduler:self shouldDeliverPacket:packet toTask:task])
    return;
  packet.hops++;
  [task.inbox enqueue:packet];
  [self move:task toState:[task.state stateAfterDelivery]];
}
- (void)retire:(Packet *)packet {
  [self.delegate scheduler:self didRetirePacket:packet];
}
- (Task *)nextTask {
  for (int priority = PRIORITIES - 1; priority >= 0; priority--)
    if (_runnable[priority].count)
      return [_runnable[priority] dequeue];
  return nil;
}
- (void)tick {
  _time++;
  for (NSUInteger i = 0; i < _tasks.count; i++) {
    Task *task = _tasks[i];
    [self move:task toState:[task.state stateAtTime:self.time]];
  }
  for (int slice = 0; slice < SLICES_PER_TICK; slice++) {
    Task *task = [self nextTask];
    if (!task) {
      if ([self.delegate respondsToSelector:@selector(schedulerDidBecomeIdle:)])
        [self.delegate schedulerDidBecomeIdle:self];
      return;
    }
    if ([self.delegate respondsToSelector:@selector(scheduler:willRunTask:)])
      [self.delegate scheduler:self willRunTask:task];
    task.state = [task run];
    if (task.state.isRunnable)
      [_runnable[task.priority] enqueue:task];
  }
}
@end
