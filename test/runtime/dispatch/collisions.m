// A selector that is often sent gets its home slot in the cache, without a call of malloc, and
// sends stay right while that happens.
//
// RUN: %check_program -std=gnu23 -I%root/runtime %S/Inputs/cache_view.c
#include "check.h"

#include <malloc.h>
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

bool is_in_home_slot(Class cls, SEL selector);
size_t cache_bytes(Class cls);

enum { METHODS = 100, NAMES_PER_METHOD = 64, OFTEN = 20000 };

struct wide {
  long words[3];
};

@interface Crowded : NSObject
@end
@implementation Crowded
@end

static SEL selectors[METHODS];
static id crowded;

static double sum(id self, SEL _cmd, long whole, double part) { return (double)whole + part; }
static double difference(id self, SEL _cmd, long whole, double part) {
  return (double)whole - part;
}
static struct wide repeat(id self, SEL _cmd, long word) {
  return (struct wide){{word, word, word}};
}

static double send_numbers(SEL selector, long whole) {
  return ((double (*)(id, SEL, long, double))objc_msgSend)(crowded, selector, whole, 0.5);
}

static void send_for_sum(SEL selector, long number) {
  CHECK(send_numbers(selector, number) == (double)number + 0.5);
}

static void look_up(SEL selector, long number) {
  CHECK(objc_msg_lookup(crowded, selector) == (IMP)sum);
}

static void look_up_in_super(SEL selector, long number) {
  struct objc_super target = {crowded, [Crowded class]};
  CHECK(objc_msg_lookup_super(&target, selector) == (IMP)sum);
}

static void send_for_struct(SEL selector, long number) {
  struct wide result =
      ((struct wide(*)(id, SEL, long))objc_msgSend_stret)(crowded, selector, number);
  CHECK_EQ(result.words[2], number);
}

// Names that are a power of two apart share their home slots.
static void crowd(Class cls, IMP method, void (*send)(SEL, long)) {
  crowded = [cls new];
  for (int i = 0; i < METHODS * NAMES_PER_METHOD; i++) {
    char name[32];
    snprintf(name, sizeof name, "crowd%d::", i);
    SEL selector = sel_registerName(name);
    if (i % NAMES_PER_METHOD == 0)
      class_addMethod(cls, selectors[i / NAMES_PER_METHOD] = selector, method, "d@:qd");
  }
  for (int i = 0; i < METHODS; i++)
    send(selectors[i], i);
}

static bool is_at_home(SEL selector) { return is_in_home_slot(object_getClass(crowded), selector); }

static SEL find_displaced(void) {
  int index = METHODS - 1;
  while (is_at_home(selectors[index]))
    CHECK(index--);
  return selectors[index];
}

static void check_comes_home(IMP method, void (*send)(SEL, long)) {
  crowd([Crowded class], method, send);
  SEL hot = find_displaced();
  size_t allocated = mallinfo2().uordblks;
  for (long i = 0; i < OFTEN; i++)
    send(hot, i);
  CHECK_EQ(mallinfo2().uordblks, allocated);
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
  CHECK(is_at_home(hot));
#endif
  for (int i = 0; i < METHODS; i++)
    send(selectors[i], i);
}

static void hot_selector_comes_home(void) { check_comes_home((IMP)sum, send_for_sum); }
static void with_result_in_memory(void) { check_comes_home((IMP)repeat, send_for_struct); }

static void when_looked_up(void) { check_comes_home((IMP)sum, look_up); }
static void when_sent_to_super(void) { check_comes_home((IMP)sum, look_up_in_super); }

static void send_all_or_change_one(long thread) {
  for (long i = 0; i < OFTEN; i++) {
    send_for_sum(selectors[1 + i % (METHODS - 1)], i);
    if (thread == 0 && i % 100 == 0) {
      bool adds = i % 200;
      class_replaceMethod(object_getClass(crowded), selectors[0], adds ? (IMP)sum : (IMP)difference,
                          "d@:qd");
      CHECK(send_numbers(selectors[0], 1) == (adds ? 1.5 : 0.5));
    }
  }
}

static void table_stays_bounded_under_threads(void) {
  crowd([Crowded class], (IMP)sum, send_for_sum);
  run_threads(3, send_all_or_change_one);
  CHECK(cache_bytes(object_getClass(crowded)) <= 32768);
}

static void class_can_still_be_disposed_of(void) {
  Class cls = objc_allocateClassPair([NSObject class], "Passing", 0);
  objc_registerClassPair(cls);
  crowd(cls, (IMP)sum, send_for_sum);
  send_all_or_change_one(0);
  [crowded release];
  objc_disposeClassPair(cls);
  CHECK(!objc_getClass("Passing"));
}

RUN_CASES(CASE(hot_selector_comes_home), CASE(with_result_in_memory), CASE(when_looked_up),
          CASE(when_sent_to_super), CASE(table_stays_bounded_under_threads),
          CASE(class_can_still_be_disposed_of))
