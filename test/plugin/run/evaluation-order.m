// The operands of a rewritten send are evaluated once each, receiver first, even if it is nil.
// RUN: %check_program -fobjc-runtime=gnustep-2.0
#include "check.h"
#include <objc/NSObject.h>

static char steps[32];

static void step(char name) { steps[strlen(steps)] = name; }

static id noted(char name, id value) {
  step(name);
  return value;
}

@interface Noting : NSObject
@end
@implementation Noting
+ (instancetype)allocWithZone:(NSZone *)zone {
  step('A');
  return [super allocWithZone:zone];
}
- (instancetype)init {
  return noted('I', self);
}
- (instancetype)retain {
  return noted('R', [super retain]);
}
- (void)dealloc {
  step('D');
  [super dealloc];
}
@end

static void alloc_then_init(void) {
  [[[(Class)noted('c', [Noting class]) alloc] init] release];
  CHECK_STR(steps, "cAID");
}

static void ignored_zone(void) {
  Class cls = [Noting class];
  [[(Class)noted('c', cls) allocWithZone:(step('z'), cls = Nil, (NSZone *)0)] release];
  CHECK_STR(steps, "czAD");
}

static void argument_of_nil_receiver(void) {
  CHECK(![noted('r', nil) isKindOfClass:noted('a', [Noting class])]);
  CHECK(![noted('s', nil) respondsToSelector:(step('b'), @selector(init))]);
  CHECK_STR(steps, "rasb");
}

static void property_syntax(void) {
  NSObject *object = Noting.new.retain;
  [object release];
  step('-');
  [object.self release];
  CHECK_STR(steps, "AIR-D");
}

static void only_the_branch_taken(void) {
  [([Noting new] ?: [Noting alloc]) release];
  (void)sizeof([Noting new]);
  (void)(steps[0] || [Noting new]);
  CHECK_STR(steps, "AID");
}

RUN_CASES(CASE(alloc_then_init), CASE(ignored_zone), CASE(argument_of_nil_receiver),
          CASE(property_syntax), CASE(only_the_branch_taken))
