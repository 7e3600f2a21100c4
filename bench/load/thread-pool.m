// Sixteen threads serve requests from one table of sessions. A request reads a session and the
// settings that all share, makes temporary objects, and now and then replaces the session.
#include "../load.h"

enum { WORKERS = 16, SESSIONS = 100000, REQUESTS_PER_CHANGE = 5 };

@interface Record : NSObject
@property(nonatomic) long value;
@property(atomic, strong) Record *contents;
@property(nonatomic, weak) Record *holder;
@end
@implementation Record
@end

static Record *table[SESSIONS], *settings;
static long requests_each;

static void renew_session(long number, unsigned long *random) {
  Record *session = new_object_of_size([Record class], 48 + next_random_below(random, 600));
  session.value = number;
  session.contents = settings;
  session.holder = table[number];
  table[number].contents = session;
}

static long serve(long number) {
  Record *session = table[number].contents, *reply = nil;
  for (int i = 0; i < 4; i++) {
    Record *part = [Record new];
    part.value = reply.value + session.contents.value;
    part.contents = reply;
    reply = part;
  }
  return reply.value + session.value - session.holder.value;
}

static void *work(void *index) {
  unsigned long random = (long)index;
  long sum = 0;
  for (long i = 0; i < requests_each; i++) {
    @autoreleasepool {
      long number = next_random_below(&random, SESSIONS);
      sum += serve(number);
      if (i % REQUESTS_PER_CHANGE == 0)
        renew_session(number, &random);
    }
  }
  return (void *)sum;
}

static long run(long requests) {
  unsigned long random = WORKERS;
  settings = [Record new];
  settings.value = 1;
  for (long number = 0; number < SESSIONS; number++) {
    table[number] = [Record new];
    table[number].value = number;
    renew_session(number, &random);
  }
  requests_each = requests / WORKERS;
  return on_threads(WORKERS, work);
}

int main(void) { return measure(run, scaled(800000)); }
