// A result that its callee has autoreleased dies with the caller's last reference, however either
// was compiled. An entry that was made before the call stays in the pool.
//
// DEFINE: %{flags} =
// DEFINE: %{check} = %cxx %{flags} -c -DMANUAL %s -o %t.manual.o && \
// DEFINE:   %cxx %{flags} -fobjc-arc %s %t.manual.o -o %t && %run %t
// REDEFINE: %{flags} = -O0
// RUN: %{check}
// REDEFINE: %{flags} = -O2
// RUN: %{check}
// REDEFINE: %{flags} = -O2 --no-plugin
// RUN: %{check}
// REDEFINE: %{flags} = -O0 -fno-plt -fstack-protector-all -fobjc-runtime=gnustep-2.0
// RUN: %{check}
// REDEFINE: %{flags} = -O0 -fsanitize=address
// RUN: %if native && !sanitized-runtime %{ %{check} %}
// REDEFINE: %{flags} = -O2 -fsanitize=address
// RUN: %if native && !sanitized-runtime %{ %{check} %}
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <sys/mman.h>
#include <ucontext.h>

extern long live;

@interface Thing : NSObject
+ (id)atOnce;
+ (id)afterMoreWork;
+ (id)fromThreeCallsDown;
+ (id)fromLargeFrame;
+ (id)besideAnOlderEntry;
+ (void)makeCurrent;
+ (void)makeCurrentThreeCallsDown;
+ (id)current;
+ (id)currentOrOnceNil;
@end
@interface Counted : Thing
@end

void with_an_earlier_entry(void (*use)(id));

#ifdef MANUAL

long live;
static id current;

NOINLINE static id then_return(id object) {
  __asm__ volatile("" : "+r"(object));
  return object;
}

// The assembly keeps the call from being a tail call.
#define THEN_RETURN(call)                                                                          \
  id result = call;                                                                                \
  __asm__ volatile("" : "+r"(result));                                                             \
  return result

NOINLINE static id one_down(Class cls) { THEN_RETURN([cls afterMoreWork]); }

@implementation Thing
- (id)init {
  live++;
  return self;
}
- (void)dealloc {
  live--;
  [super dealloc];
}
+ (id)atOnce {
  return [[self new] autorelease];
}
+ (id)afterMoreWork {
  THEN_RETURN(then_return([[self new] autorelease]));
}
+ (id)fromThreeCallsDown {
  THEN_RETURN(one_down(self));
}
+ (id)fromLargeFrame {
  char buffer[20000];
  __asm__ volatile("" : : "r"(buffer) : "memory");
  THEN_RETURN([[self new] autorelease]);
}
+ (id)besideAnOlderEntry {
  @autoreleasepool {
    [[current retain] autorelease];
  }
  return current;
}
+ (void)makeCurrent {
  current = [[self new] autorelease];
}
+ (void)makeCurrentThreeCallsDown {
  current = [self fromThreeCallsDown];
}
+ (id)current {
  THEN_RETURN(then_return(current));
}
+ (id)currentOrOnceNil {
  static bool is_made;
  if ((is_made = !is_made))
    [self makeCurrent];
  return is_made ? nil : current;
}
@end

@implementation Counted
- (id)retain {
  return [super retain];
}
- (id)autorelease {
  return [super autorelease];
}
@end

void with_an_earlier_entry(void (*use)(id)) {
  use(current = [Thing fromThreeCallsDown]);
  use(current = [[Thing new] autorelease]);
}

#else

enum { ROUNDS = 10 };

struct Cleanup {
  NOINLINE ~Cleanup() { __asm__ volatile(""); }
};

#define USE(call)                                                                                  \
  do {                                                                                             \
    __attribute__((objc_precise_lifetime)) id result = call;                                       \
    (void)result;                                                                                  \
  } while (0)

#define CHECK_DIES_AT_ONCE(call)                                                                   \
  for (int round = 0; round < ROUNDS; round++) {                                                   \
    Cleanup makes_the_call_an_invoke;                                                              \
    long before = live;                                                                            \
    USE(call);                                                                                     \
    CHECK_EQ(live, before);                                                                        \
  }

NOINLINE static id from_arc(Class cls) { return [cls new]; }
NOINLINE static id passed_on(Class cls) { return [cls afterMoreWork]; }

static void taken_back(void) {
  Class classes[] = {[Thing class], [Counted class]};
  for (Class cls : classes)
    @autoreleasepool {
      CHECK_DIES_AT_ONCE(from_arc(cls));
      CHECK_DIES_AT_ONCE(passed_on(cls));
      CHECK_DIES_AT_ONCE([cls atOnce]);
      CHECK_DIES_AT_ONCE([cls afterMoreWork]);
      CHECK_DIES_AT_ONCE([cls fromThreeCallsDown]);
    }
}

static void any_depth_is_learnt(void) {
  @autoreleasepool {
    for (int round = 0; round < 1000; round++)
      USE([Thing afterMoreWork]);
    for (int round = 0; round < 1000; round++) {
      USE([Thing fromLargeFrame]);
      USE([Thing fromThreeCallsDown]);
      USE([Thing afterMoreWork]);
    }
    CHECK_LT(live, 10);
  }
}

static void use_current(__unsafe_unretained id) { USE([Thing current]); }

#define CHECK_STAYS(count, ...)                                                                    \
  @autoreleasepool {                                                                               \
    for (int round = 1; round <= ROUNDS; round++) {                                                \
      __VA_ARGS__;                                                                                 \
      CHECK_EQ(live, (count) * round);                                                             \
    }                                                                                              \
  }

static void earlier_entries_stay(void) {
  CHECK_DIES_AT_ONCE([Thing fromThreeCallsDown]);
  CHECK_STAYS(2, with_an_earlier_entry(use_current));
  CHECK_STAYS(1, [Thing makeCurrent]; USE([Thing current]));
  CHECK_STAYS(1, [Thing makeCurrentThreeCallsDown]; USE([Thing current]));
  CHECK_STAYS(1, [Thing makeCurrent]; USE([Thing besideAnOlderEntry]));
  CHECK_STAYS(1, for (volatile int i = 0; i < 2; i = i + 1) USE([Thing currentOrOnceNil]));
  CHECK_EQ(live, 0);
}

static void *run_thread(void *) {
  CHECK_DIES_AT_ONCE([Thing afterMoreWork]);
  return NULL;
}

static void on_a_new_thread(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, run_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

static void run_fiber(void) { USE([Thing afterMoreWork]); }

static void at_the_end_of_a_fibers_stack(void) {
  enum { SIZE = 1 << 18 };
  char *stack = (char *)mmap(NULL, 2 * SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(mprotect(stack, SIZE, PROT_READ | PROT_WRITE) == 0);
  static ucontext_t fiber, home;
  getcontext(&fiber);
  fiber.uc_stack.ss_sp = stack;
  fiber.uc_stack.ss_size = SIZE;
  fiber.uc_link = &home;
  makecontext(&fiber, run_fiber, 0);
  CHECK(swapcontext(&home, &fiber) == 0);
  CHECK_EQ(live, 0);
}

RUN_CASES(CASE(taken_back), CASE(any_depth_is_learnt), CASE(earlier_entries_stay),
          CASE(on_a_new_thread), CASE(at_the_end_of_a_fibers_stack))

#endif
