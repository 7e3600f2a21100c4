// Four threads make messages, of sizes that change as they go, and four others read and free them.
#include "../load.h"

enum { PRODUCERS = 4, CONSUMERS = 4, QUEUE_LENGTH = 512, BATCH = 100, BATCHES_PER_SIZE = 1000 };

@interface Message : NSObject
@property(nonatomic) long value;
@property(nonatomic, strong) Message *next;
@end
@implementation Message
@end

static Message *queue[QUEUE_LENGTH];
static long put_count, taken_count, batches_each;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_room = PTHREAD_COND_INITIALIZER, has_work = PTHREAD_COND_INITIALIZER;

static void put(Message *batch) {
  pthread_mutex_lock(&lock);
  while (put_count - taken_count == QUEUE_LENGTH)
    pthread_cond_wait(&has_room, &lock);
  queue[put_count++ % QUEUE_LENGTH] = batch;
  pthread_mutex_unlock(&lock);
  pthread_cond_signal(&has_work);
}

__attribute__((ns_returns_retained)) static Message *take(void) {
  pthread_mutex_lock(&lock);
  while (put_count == taken_count)
    pthread_cond_wait(&has_work, &lock);
  Message *batch = queue[taken_count % QUEUE_LENGTH];
  queue[taken_count++ % QUEUE_LENGTH] = nil;
  pthread_mutex_unlock(&lock);
  pthread_cond_signal(&has_room);
  return batch;
}

static void produce(unsigned long random) {
  for (long i = 0; i < batches_each; i++) {
    long least = 32 << i / BATCHES_PER_SIZE % 5;
    Message *batch = nil;
    for (long value = 0; value < BATCH; value++) {
      Message *message =
          new_object_of_size([Message class], least + next_random_below(&random, least));
      message.value = value;
      message.next = batch;
      batch = message;
    }
    put(batch);
  }
}

static long consume(void) {
  long sum = 0;
  for (long i = 0; i < batches_each * PRODUCERS / CONSUMERS; i++) {
    @autoreleasepool {
      for (Message *message = take(); message; message = message.next)
        sum += message.value;
    }
  }
  return sum;
}

static void *work(void *index) {
  if ((long)index >= PRODUCERS)
    return (void *)consume();
  produce((long)index);
  return NULL;
}

static long run(long batches) {
  batches_each = batches;
  return on_threads(PRODUCERS + CONSUMERS, work);
}

int main(void) { return measure(run, scaled(10000)); }
