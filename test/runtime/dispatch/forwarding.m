// A message with no method is resolved, redirected or handed over, with its arguments intact.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>
#include <stdarg.h>

typedef struct {
  long words[4];
} Wide;

@protocol Work
@optional
- (double)a:(long)a
          b:(long)b
          c:(long)c
          d:(long)d
          e:(long)e
          f:(long)f
          g:(long)g
          x:(double)x
          y:(float)y;
- (Wide)wide:(Wide)wide;
- (double)sum:(int)count, ...;
- (long)late;
+ (long)late;
@end

@interface Target : NSObject <Work>
@end
@implementation Target
- (double)a:(long)a
          b:(long)b
          c:(long)c
          d:(long)d
          e:(long)e
          f:(long)f
          g:(long)g
          x:(double)x
          y:(float)y {
  return (double)(((((((a * 10) + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f) * 10 + g) + x + y;
}
- (Wide)wide:(Wide)wide {
  wide.words[0] = (long)self;
  return wide;
}
- (double)sum:(int)count, ... {
  va_list arguments;
  va_start(arguments, count);
  double sum = 0;
  while (count--)
    sum += va_arg(arguments, double);
  va_end(arguments);
  return sum;
}
@end

static Target *target;
static int resolutions;
static long eleven(id self, SEL _cmd) { return 11; }

@interface Relay : NSObject <Work>
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
  char scratch[64];
  snprintf(scratch, sizeof scratch, "%f %f %d", 9.9, 8.8, 7); // Overwrites argument registers.
  return target;
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  return sel_isEqual(selector, @selector(late)) && ++resolutions &&
         class_addMethod(self, selector, (IMP)eleven, "q@:");
}
+ (BOOL)resolveClassMethod:(SEL)selector {
  return ++resolutions && class_addMethod(object_getClass(self), selector, (IMP)eleven, "q@:");
}
@end

@interface Heir : Relay
@end
@implementation Heir
- (Wide)wide:(Wide)wide {
  return [super wide:wide];
}
@end

static void resolution(void) {
  Relay *relay = [[Relay new] autorelease];
  for (int i = 0; i < 100; i++)
    CHECK([relay late] == 11 && [Relay late] == 11);
  CHECK_EQ(resolutions, 2);
}

static void redirection(void) {
  target = [Target new];
  Relay *relays[] = {[[Relay new] autorelease], [[Heir new] autorelease]};
  for (int i = 0; i < 200; i++) {
    Relay *relay = relays[i % 2];
    CHECK([relay a:1 b:2 c:3 d:4 e:5 f:6 g:7 x:0.5 y:0.25F] == 1234567.75);
    Wide wide = [relay wide:(Wide){{0, 0, 0, i}}];
    CHECK(wide.words[0] == (long)target && wide.words[3] == i);
    CHECK([relay sum:3, 1.0, 2.0, 4.0] == 7);
  }
  CHECK(![relays[0] respondsToSelector:@selector(wide:)]);
  IMP forwarder = class_getMethodImplementation([Relay class], @selector(sum:));
  CHECK(((double (*)(id, SEL, int, ...))forwarder)(relays[0], @selector(sum:), 1, 3.0) == 3);
}

#ifdef __x86_64__ // Elsewhere one handler serves both kinds.
static Wide handle_wide(id self, SEL _cmd, Wide wide) { return (Wide){{wide.words[3]}}; }
#endif

static void handler(void) {
  Relay *relay = [[Relay new] autorelease];
#ifdef __x86_64__
  objc_setForwardHandler(NULL, (void *)handle_wide);
  CHECK([relay wide:(Wide){{0, 0, 0, 5}}].words[0] == 5);
#endif
  objc_setForwardHandler((void *)eleven, NULL);
  CHECK_EQ(SEND(long, relay, @selector(absent)), 11);
  objc_setForwardHandler(NULL, NULL);
  CHECK_ABORTS("unrecognized selector", SEND(long, relay, @selector(absent)));
}

RUN_CASES(CASE(resolution), CASE(redirection), CASE(handler))
