// Eight workers split a range into tasks. Each takes the newest from its own queue, or else the
// oldest from another's. A task keeps its parent alive, and whoever ends it last frees it.
#include "../load.h"

#include <sched.h>

enum { WORKERS = 8, QUEUE_LENGTH = 64 };

@interface Task : NSObject
@property(nonatomic) long first, count;
@property(nonatomic, strong) Task *parent;
@end
@implementation Task
@end

static struct queue {
  _Alignas(64) pthread_mutex_t lock;
  long oldest, end;
} queues[WORKERS];
static Task *tasks[WORKERS][QUEUE_LENGTH];
static long unfinished;

static void push(long worker, Task *parent, long first, long count) {
  Task *task = [Task new];
  task.parent = parent;
  task.first = first;
  task.count = count;
  struct queue *queue = &queues[worker];
  pthread_mutex_lock(&queue->lock);
  tasks[worker][queue->end++ % QUEUE_LENGTH] = task;
  pthread_mutex_unlock(&queue->lock);
}

__attribute__((ns_returns_retained)) static Task *pop(long worker, BOOL is_theft) {
  struct queue *queue = &queues[worker];
  Task *task = nil;
  pthread_mutex_lock(&queue->lock);
  if (queue->oldest < queue->end) {
    long place = (is_theft ? queue->oldest++ : --queue->end) % QUEUE_LENGTH;
    task = tasks[worker][place];
    tasks[worker][place] = nil;
  }
  pthread_mutex_unlock(&queue->lock);
  return task;
}

static void *work(void *index) {
  long worker = (long)index, sum = 0, finished = 0;
  for (unsigned long random = worker;;) {
    Task *task = pop(worker, NO) ?: pop(next_random_below(&random, WORKERS), YES);
    if (!task) {
      if (!__atomic_sub_fetch(&unfinished, finished, __ATOMIC_RELAXED))
        return (void *)sum;
      finished = 0;
      sched_yield();
    } else if (task.count == 1) {
      sum += task.first % 7;
      finished++;
    } else {
      long half = task.count / 2;
      push(worker, task, task.first, half);
      push(worker, task, task.first + half, task.count - half);
    }
  }
}

static long run(long count) {
  for (long i = 0; i < WORKERS; i++)
    pthread_mutex_init(&queues[i].lock, NULL);
  push(0, nil, 0, unfinished = count);
  return on_threads(WORKERS, work);
}

int main(void) { return measure(run, scaled(2000000)); }
