// A guard that fails inside a scope leaves every handler, lock, destructor and count as it was.
// RUN: %check_optimised -fobjc-arc
#import <objc/objc-sync.h>

#include "Inputs/rounds.h"

static long live, destroyed, finished;

@interface Link : NSObject
@property(nonatomic) long value;
@property(nonatomic, strong) Link *next;
@end
@implementation Link
- (instancetype)init {
  live++;
  return [super init];
}
- (void)dealloc {
  live--;
  *(volatile long *)&_value = -1000;
}
- (long)sum {
  return self.value + self.next.value;
}
@end

enum Kind { PLAIN, UNLINKS, THROWS, KINDS };
static Link *head;

static long unlinking_value(Link *self, SEL) {
  head.next = nil;
  return 2;
}

static long throwing_value(Link *self, SEL) { throw 2L; }

static Class subclass_with(const char *name, long (*value)(Link *, SEL)) {
  Class made = objc_allocateClassPair([Link class], name, 0);
  class_addMethod(made, @selector(value), (IMP)value, "l16@0:8");
  objc_registerClassPair(made);
  return made;
}

/// Each round has a chain with the values 1, 2 and 3. Now and then its second link misbehaves.
static void with_chains(long (*body)(), long plain, long unlinked) {
  Class classes[] = {[Link class],
                     subclass_with("Unlinks", unlinking_value),
                     subclass_with("Throws", throwing_value)};
  EACH_ROUND {
    long kind = round % 50 < KINDS ? round % 50 : PLAIN, result = 0;
    @autoreleasepool {
      (head = [Link new]).value = 1;
      (head.next = [classes[kind] new]).value = 2;
      (head.next.next = [Link new]).value = 3;
    }
    @autoreleasepool {
      try {
        result = body();
      } catch (long) {
        result = -1;
      }
    }
    CHECK_EQ(result, kind == PLAIN ? plain : kind == UNLINKS ? unlinked : -1);
    head = nil;
    CHECK_EQ(live, 0);
  }
}

static NOINLINE long in_try() {
  Link *second = head.next, *third = second.next;
  @try {
    return [second sum] + head.next.next.value;
  } @finally {
    finished += third.value;
  }
}

static void try_and_finally() {
  with_chains(in_try, 8, 5);
  CHECK_EQ(finished, 3 * ROUNDS);
}

static NOINLINE long under_lock() {
  @synchronized(head.next) {
    return head.value + head.next.value + head.next.next.value;
  }
}

static long under_lock_then_unlocked() {
  struct Unlocked {
    Link *lock = head.next;
    ~Unlocked() { CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_NOT_OWNING_THREAD_ERROR); }
  } check;
  return under_lock();
}

static void synchronized() { with_chains(under_lock_then_unlocked, 6, 3); }

struct Tally {
  Link *link;
  ~Tally() { destroyed += link.value; }
};

static NOINLINE long with_destructors() {
  Tally first{head}, last{head.next.next};
  return [head sum] + last.link.value;
}

static void destructors() {
  with_chains(with_destructors, 6, 6);
  CHECK_EQ(destroyed, 4 * ROUNDS);
}

static NOINLINE long walk() {
  long sum = 0;
  for (Link *each = head; each; each = each.next)
    sum += each.value;
  return sum;
}

static void walking_a_list() { with_chains(walk, 6, 6); }

static NOINLINE long in_block() {
  __block Link *cursor = head.next;
  long (^step)() = ^{
    long value = cursor.value;
    cursor = cursor.next;
    return value;
  };
  long first = step();
  return first + step() + head.next.next.value;
}

static void blocks() { with_chains(in_block, 8, 5); }

struct EnumerationState {
  unsigned long state;
  __unsafe_unretained id *items;
  unsigned long *mutations, extra[5];
};

@interface Trio : NSObject
@end
@implementation Trio {
  Link *_links[3];
}
- (unsigned long)countByEnumeratingWithState:(EnumerationState *)state
                                     objects:(__unsafe_unretained id *)buffer
                                       count:(unsigned long)capacity {
  if (state->state++)
    return 0;
  _links[2] = (_links[1] = (_links[0] = head).next).next;
  state->items = (__unsafe_unretained id *)(void *)_links;
  state->mutations = state->extra;
  return 3;
}
@end

static NOINLINE long enumerate() {
  long sum = 0;
  for (Link *each in [Trio new])
    sum += [each sum];
  return sum;
}

static void for_in() { with_chains(enumerate, 11, 11); }

RUN_CASES(CASE(try_and_finally), CASE(synchronized), CASE(destructors), CASE(walking_a_list),
          CASE(blocks), CASE(for_in))
