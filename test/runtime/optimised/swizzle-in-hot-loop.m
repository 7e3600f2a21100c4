// A method changed in the middle of a hot loop is in effect from the very next send, even where the
// old one could be inlined.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

enum { TURNS = 200000, SWITCH_AT = 123457, CHANGED = 1000 };

@interface Base : NSObject
@property(nonatomic) long stored;
- (long)step;
- (long)other;
- (long)stepThroughSelf;
- (long)stepAt:(long)turn;
- (long)add:(long)n;
- (long)fromCategory;
- (long)changedAtLoad;
- (SEL)command;
+ (long)classStep;
@end
@interface Derived : Base
- (long)stepThroughSuper;
@end

static long changed(id self, SEL _cmd) { return CHANGED; }
static long changed_with_argument(id self, SEL _cmd, long n) { return CHANGED; }
static Method method(SEL s) { return class_getInstanceMethod(objc_getClass("Base"), s); }

@implementation Base
+ (void)load {
  method_setImplementation(method(@selector(changedAtLoad)), (IMP)changed);
}
- (id)init {
  if ((self = [super init]))
    _stored = 1;
  return self;
}
- (long)step {
  return 1;
}
- (long)other {
  return CHANGED;
}
- (long)stepThroughSelf {
  return [self step];
}
- (long)stepAt:(long)turn {
  if (turn == SWITCH_AT - 1)
    method_setImplementation(method(_cmd), (IMP)changed_with_argument);
  return 1;
}
- (long)add:(long)n {
  return n;
}
- (long)fromCategory {
  return 1;
}
- (long)changedAtLoad {
  return 1;
}
- (SEL)command {
  return _cmd;
}
+ (long)classStep {
  return 1;
}
@end
@implementation Derived
- (long)stepThroughSuper {
  return [super step];
}
@end
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Base (Later)
- (long)fromCategory {
  return CHANGED;
}
@end

// The change is reached through a volatile pointer, so the optimizer cannot see what the callee
// does.
static void (*volatile callee)(void);
#define HOT_LOOP(change, send)                                                                     \
  do {                                                                                             \
    Base *o = [[Base alloc] init];                                                                 \
    Derived *d = [[Derived alloc] init];                                                           \
    long sum = 0;                                                                                  \
    callee = change;                                                                               \
    for (long i = 0; i < TURNS; i++) {                                                             \
      if (i == SWITCH_AT)                                                                          \
        callee();                                                                                  \
      sum += send;                                                                                 \
    }                                                                                              \
    CHECK_EQ(sum, SWITCH_AT + (TURNS - SWITCH_AT) * CHANGED);                                      \
    [o release];                                                                                   \
    [d release];                                                                                   \
  } while (0)

static const char *types(void) { return method_getTypeEncoding(method(@selector(step))); }
static void nothing(void) {}
static void set_step(void) { method_setImplementation(method(@selector(step)), (IMP)changed); }
static void exchange_step(void) {
  method_exchangeImplementations(method(@selector(step)), method(@selector(other)));
}
static void replace_step(void) {
  class_replaceMethod([Base class], @selector(step), (IMP)changed, types());
}
static void override_step(void) {
  CHECK(class_addMethod([Derived class], @selector(step), (IMP)changed, types()));
}
static void set_getter(void) { method_setImplementation(method(@selector(stored)), (IMP)changed); }
static void set_class_step(void) {
  method_setImplementation(class_getClassMethod([Base class], @selector(classStep)), (IMP)changed);
}

static void set_implementation(void) { HOT_LOOP(set_step, [o step]); }
static void exchange_implementations(void) { HOT_LOOP(exchange_step, [o step]); }
static void replace_on_superclass(void) { HOT_LOOP(replace_step, [d step]); }
static void add_override(void) { HOT_LOOP(override_step, [d step]); }
static void nested_send_to_self(void) { HOT_LOOP(override_step, [d stepThroughSelf]); }
static void send_to_super(void) { HOT_LOOP(set_step, [d stepThroughSuper]); }
static void synthesized_getter(void) { HOT_LOOP(set_getter, o.stored); }
static void class_method(void) { HOT_LOOP(set_class_step, [Derived classStep]); }
static void method_replaces_itself(void) { HOT_LOOP(nothing, [o stepAt:i]); }

static long argument(long turn) {
  if (turn == SWITCH_AT)
    method_setImplementation(method(@selector(add:)), (IMP)changed_with_argument);
  return 1;
}
static void changed_by_its_own_argument(void) { HOT_LOOP(nothing, [o add:argument(i)]); }

// The block is on the stack and out of scope by the time it is called, so the runtime has to use
// its copy.
static void set_step_to_block(void) {
  for (volatile long n = 0; n < 2; n++) {
    long result = n ? -1 : CHANGED;
    IMP imp = imp_implementationWithBlock(^long(id self) {
      return result;
    });
    if (n == 0)
      method_setImplementation(method(@selector(step)), imp);
  }
}
static void block_implementation(void) { HOT_LOOP(set_step_to_block, [o step]); }

static void changed_before_main(void) {
  Base *o = [[Base alloc] init];
  for (long i = 0; i < TURNS; i++)
    CHECK([o fromCategory] == CHANGED && [o changedAtLoad] == CHANGED);
  [o release];
}

static void moved_method_gets_new_cmd(void) {
  Base *o = [[Base alloc] init];
  Method m = method(@selector(command));
  SEL alias = sel_registerName("commandAlias");
  CHECK(
      class_addMethod([Base class], alias, method_getImplementation(m), method_getTypeEncoding(m)));
  for (long i = 0; i < TURNS; i++)
    CHECK(sel_isEqual([o command], @selector(command)) && sel_isEqual(SEND(SEL, o, alias), alias));
  [o release];
}

// The spinning loop holds nothing but the send, so a guard hoisted out of it never notices the
// change.
static sem_t spinning;
static void *change_soon(void *change) {
  take(&spinning);
  usleep(20000);
  ((void (*)(void))change)();
  return NULL;
}
#define SPIN_LOOP(change, send)                                                                    \
  do {                                                                                             \
    Derived *d = [[Derived alloc] init];                                                           \
    pthread_t thread;                                                                              \
    long turns_left = 20000000000;                                                                 \
    sem_init(&spinning, 0, 0);                                                                     \
    CHECK(pthread_create(&thread, NULL, change_soon, (void *)change) == 0);                        \
    sem_post(&spinning);                                                                           \
    while (turns_left && send == 1)                                                                \
      turns_left--;                                                                                \
    CHECK(turns_left > 0);                                                                         \
    pthread_join(thread, NULL);                                                                    \
    [d release];                                                                                   \
  } while (0)

static void other_thread_sets(void) { SPIN_LOOP(set_step, [d step]); }
static void other_thread_overrides(void) { SPIN_LOOP(override_step, [d stepThroughSelf]); }
static void other_thread_sets_class_method(void) { SPIN_LOOP(set_class_step, [Base classStep]); }

RUN_CASES(CASE(set_implementation), CASE(exchange_implementations), CASE(replace_on_superclass),
          CASE(add_override), CASE(nested_send_to_self), CASE(send_to_super),
          CASE(synthesized_getter), CASE(class_method), CASE(method_replaces_itself),
          CASE(changed_by_its_own_argument), CASE(block_implementation), CASE(changed_before_main),
          CASE(moved_method_gets_new_cmd), CASE(other_thread_sets), CASE(other_thread_overrides),
          CASE(other_thread_sets_class_method))
