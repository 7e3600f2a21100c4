// A rewritten send evaluates its receiver once, then its arguments once each, and a send that only
// looks like alloc or retain stays a send.
//
// RUN: %check_program
#include "check.h"
#include <Block.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>

static char trace[64];
static void note(char c) {
  size_t n = strlen(trace);
  CHECK(n + 1 < sizeof trace);
  trace[n] = c;
}
#define TRACE(statement, expected)                                                                 \
  do {                                                                                             \
    memset(trace, 0, sizeof trace);                                                                \
    statement;                                                                                     \
    if (strcmp(trace, expected) != 0) {                                                            \
      fprintf(stderr, "line %d: ran \"%s\", expected \"%s\"\n", __LINE__, trace, expected);        \
      _exit(1);                                                                                    \
    }                                                                                              \
  } while (0)

@interface Plain : NSObject
@property(nonatomic) long number;
- (long)first:(long)a second:(long)b;
- (long)ignore:(long)a;
- (long)twice:(long)a;
- (long)clobber:(long)a;
@end
@implementation Plain
- (long)first:(long)a second:(long)b {
  note('m');
  return _number + b - a;
}
- (long)ignore:(long)a {
  return 0;
}
- (long)twice:(long)a {
  return a + a;
}
- (long)clobber:(long)a {
  a++;
  self = nil;
  return a;
}
@end

static void *seen_zone;
static id last_made;
@interface Noisy : NSObject
- (id)initWith:(long)a;
@end
@implementation Noisy
+ (id)allocWithZone:(struct _NSZone *)zone {
  note('A');
  seen_zone = zone;
  return [super allocWithZone:zone];
}
- (id)init {
  note('I');
  return last_made = [super init];
}
- (id)initWith:(long)a {
  return [self init];
}
- (void)dealloc {
  note('D');
  [super dealloc];
}
@end

static Plain *object(Plain *o) {
  note('r');
  return o;
}
static Class a_class(Class c) {
  note('c');
  return c;
}
static long argument(char c) {
  note(c);
  return c;
}

static void allocation(void) {
  TRACE([[[a_class([Plain class]) alloc] init] release], "c");
  TRACE([[[a_class([Noisy class]) alloc] init] release], "cAID");
  TRACE([[a_class([Noisy class]) new] release], "cAID");
  TRACE([[[a_class([Noisy class]) alloc] initWith:argument('1')] release], "cA1ID");
  TRACE([[a_class(Nil) alloc] initWith:argument('1')], "c1");
  TRACE([[a_class([Noisy class]) allocWithZone:(note('z'), NULL)] release], "czAD");
  TRACE([[Noisy allocWithZone:(struct _NSZone *)trace] release], "AD");
  CHECK(seen_zone == trace);
  TRACE((void)[[Noisy alloc] init], "AI");
  [last_made release];
}

static void retain_and_release(void) {
  Plain *all[] = {[Plain new], [Plain new], [Plain new]}, **p = all;
  [*p++ retain];
  [[*p++ retain] retain];
  CHECK(p == all + 2 && [all[0] retainCount] == 2 && [all[1] retainCount] == 3 &&
        [all[2] retainCount] == 1);
  [*--p release];
  CHECK(p == all + 1 && [all[1] retainCount] == 2);
  TRACE([[object(all[0]) retain] release], "r");
  TRACE(@autoreleasepool { [[object(all[0]) retain] autorelease]; }, "r");
  TRACE([object(nil) release], "r");
  TRACE([({
          note('s');
          all[0];
        }) release],
        "s");
  TRACE([[object(all[0]) ?: object(all[1]) retain] release], "r");
  CHECK_EQ([all[0] retainCount], 1);
  [all[0] release];
  [all[1] release];
  [all[1] release];
  [all[2] release];
}

static void receiver_then_arguments(void) {
  Plain *o = [Plain new], *other = [Plain new];
  other.number = 100;
  TRACE(CHECK_EQ([object(o) first:argument('1') second:argument('2')], 1), "r12m");
  TRACE(CHECK_EQ([object(nil) first:argument('1') second:argument('2')], 0), "r12");
  TRACE([object(o) ignore:argument('1')], "r1");
  TRACE(CHECK_EQ([o twice:argument('1')], 2 * '1'), "1");
  TRACE(object(other).number += 5, "r");
  TRACE(object(other).number++, "r");
  CHECK_EQ(other.number, 106);
  long n = 1;
  CHECK(([o clobber:n] == 2) && n == 1 && o != nil);
  [o release];
  [other release];
}

static void unevaluated_sends_do_not_run(void) {
  volatile int never = 0;
  TRACE((void)sizeof([[a_class([Noisy class]) alloc] init]), "");
  TRACE(__typeof__([Noisy new]) unused = nil; (void)unused, "");
  TRACE((void)(never && [[Noisy alloc] init]), "");
  TRACE((void)(never ? [[Noisy alloc] init] : nil), "");
  __block id (^later)(void);
  TRACE(later = Block_copy(^{
          return (id)[[Noisy alloc] init];
        }),
        "");
  TRACE([later() release], "AID");
  Block_release(later);
}

@interface Lazy : NSObject
+ (long)constant:(long)a;
@end
@implementation Lazy
+ (void)initialize {
  note('i');
}
+ (long)constant:(long)a {
  return 5;
}
@end

static void inlined_class_method_initializes(void) {
  TRACE(CHECK_EQ([Lazy constant:argument('1')], 5), "1i");
  TRACE(CHECK_EQ([Lazy constant:argument('1')], 5), "1");
}

static void unused_object_initializes(void) { TRACE([[[Lazy alloc] init] release], "i"); }

@interface Odd : NSObject
- (id)alloc;
- (id)new;
+ (id)init;
@end
@implementation Odd
- (id)alloc {
  note('a');
  return self;
}
- (id)new {
  note('n');
  return self;
}
+ (id)init {
  note('i');
  return nil;
}
@end

static void instance_method_named_alloc(void) {
  Odd *typed = [Odd new];
  id untyped = typed;
  TRACE(CHECK([[typed alloc] init] == typed), "a");
  TRACE(CHECK([[untyped alloc] init] == typed), "a");
  TRACE(CHECK([untyped new] == typed), "n");
  TRACE(CHECK([Odd init] == nil), "i");
  CHECK([(id)[Odd class] retain] == [Odd class]);
  [(id)[Odd class] release];
  [typed release];
}

__attribute__((objc_root_class))
@interface OwnRoot {
  Class isa;
}
+ (id)alloc;
- (id)init;
- (id)retain;
- (oneway void)release;
@end
@implementation OwnRoot
+ (id)alloc {
  note('A');
  return class_createInstance(self, 0);
}
- (id)init {
  note('I');
  return self;
}
- (id)retain {
  note('+');
  return self;
}
- (oneway void)release {
  note('-');
}
@end

static void another_root_class(void) {
  for (int i = 0; i < 1000; i++)
    TRACE(OwnRoot *o = [[OwnRoot alloc] init];[[o retain] release]; object_dispose(o), "AI+-");
}

RUN_CASES(CASE(allocation), CASE(retain_and_release), CASE(receiver_then_arguments),
          CASE(unevaluated_sends_do_not_run), CASE(inlined_class_method_initializes),
          CASE(unused_object_initializes), CASE(instance_method_named_alloc),
          CASE(another_root_class))
