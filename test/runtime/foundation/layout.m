// What Foundation assumes of an object's memory.
// RUN: %check_program
#include "Inputs/foundation.h"

static void isa_and_superclass_are_plain_pointers(void) {
  id thing = [Thing new];
  CHECK(*(Class *)thing == [Thing class]);
  CHECK(((Class *)[Thing class])[1] == [NSObject class]);
  [thing release];
}

static void a_byte_copy_has_its_own_count(void) {
  Thing *original = [[Thing new] retain], *copy = class_createInstance([Thing class], 0);
  original->value = 7;
  memcpy((void *)copy, (void *)original, class_getInstanceSize([Thing class]));
  CHECK(copy->value == 7 && [copy retainCount] == 1 && [original retainCount] == 2);
  [copy release];
  CHECK_EQ(sent.deallocs, 1);
  object_dispose(original);
}

static void class_can_be_set_on_raw_stack_memory(void) {
  _Alignas(16) uintptr_t words[6];
  memset(words, 0xab, sizeof words);
  const uintptr_t junk = words[0];
  Thing *thing = (Thing *)&words[2];
  object_setClass(thing, [Thing class]);
  thing->value = 7;
  CHECK([thing value] == 7 && words[1] == junk);
}

@interface Counted : Thing
@end
@implementation Counted
- (id)retain {
  return [super retain];
}
@end

static void a_live_object_changes_class(void) {
  id thing = objc_retain([Thing new]);
  int retains = sent.retains;
  object_setClass(thing, [Counted class]);
  CHECK_EQ([objc_retain(thing) retainCount], 3);
  CHECK_EQ(sent.retains, retains + 1);
  for (int i = 0; i < 3; i++)
    objc_release(thing);
  CHECK_EQ(sent.deallocs, 1);
}

static int zombie_messages;

OBJC_ROOT_CLASS
@interface NSZombie
@end
@implementation NSZombie
- (id)retain {
  zombie_messages++;
  return self;
}
- (void)release {
  zombie_messages++;
}
@end

@interface Undead : NSObject
@end
@implementation Undead
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc {
  object_setClass(self, objc_getClass("NSZombie"));
}
@end

static void zombies_are_sent_retain_and_release(void) {
  id object = [Undead new];
  objc_release(object);
  objc_release(objc_retain(object));
  CHECK_EQ(zombie_messages, 2);
  object_dispose(object);
}

static void extra_bytes_follow_the_ivars(void) {
  size_t size = class_getInstanceSize([Thing class]);
  for (size_t extra = 1; extra < 100000; extra = extra * 3 / 2 + 1) {
    char *first = (char *)class_createInstance([Thing class], extra);
    char *second = (char *)class_createInstance([Thing class], extra);
    memset(first + size, 1, extra);
    CHECK(second[size] == 0 && second[size + extra - 1] == 0 && [(id)second retainCount] == 1);
    objc_release((id)first);
    objc_release((id)second);
  }
}

RUN_CASES(CASE(isa_and_superclass_are_plain_pointers), CASE(a_byte_copy_has_its_own_count),
          CASE(class_can_be_set_on_raw_stack_memory), CASE(a_live_object_changes_class),
          CASE(zombies_are_sent_retain_and_release), CASE(extra_bytes_follow_the_ivars))
