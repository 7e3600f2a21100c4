// An object read from a mailbox stays alive after the reader clears the mailbox's atomic flag.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>
#include <sched.h>

#include "check.h"

enum { WORDS = 24, ROUNDS = 40 };
@interface Message : NSObject {
@public
  long words[WORDS];
}
@end
@implementation Message
- (void)dealloc {
  memset(words, 0xff, sizeof words);
  __asm__ volatile("" : : "r"(words) : "memory");
}
@end

@interface Mailbox : NSObject
@property(nonatomic, strong) Message *message;
@property(atomic) int full;
@end
@implementation Mailbox
@end

static Mailbox *box;

static void *produce(void *unused) {
  for (long i = 1; i <= ROUNDS; i++) {
    Message *message = [Message new];
    for (int k = 0; k < WORDS; k++)
      message->words[k] = i;
    for (int spins = 0; box.full; spins++)
      if (spins > 2000)
        sched_yield();
    box.message = message;
    box.full = 1;
  }
  return NULL;
}

static NOINLINE unsigned long consume(Mailbox *from, long passes) {
  Message *message = from.message;
  from.full = 0;
  unsigned long hash = 0;
  for (long k = 0; k < passes * WORDS; k++)
    hash = hash * 31 + message->words[k % WORDS];
  return hash;
}

int main(int argc, char **argv) {
  box = [Mailbox new];
  pthread_t thread;
  pthread_create(&thread, NULL, produce, NULL);
  long wrong = 0, passes = 200000 * argc;
  for (long i = 1; i <= ROUNDS; i++) {
    unsigned long expected = 0;
    for (long k = 0; k < passes * WORDS; k++)
      expected = expected * 31 + i;
    for (int spins = 0; !box.full; spins++)
      if (spins > 2000)
        sched_yield();
    wrong += consume(box, passes) != expected;
  }
  pthread_join(thread, NULL);
  CHECK_EQ(wrong, 0);
}
