// Selectors of one name are equal wherever their addresses are looked at, and keep their types.
// RUN: %cc -O0 -g %s -o %t && %run %t
// RUN: %cc -O2 -fobjc-arc %s -o %t && %run %t
// RUN: %cc -O2 -flto -fuse-ld=lld %s -o %t && %run %t
#include "Inputs/Sources.h"

#include <stdint.h>

#pragma clang diagnostic ignored "-Wcast-of-sel-type"

static void compare(SEL a, SEL b) {
  SEL other = @selector(pong);
  CHECK(a == b && !(a != b) && a == @selector(ping) && @selector(ping) == b);
  CHECK(a != other && !(a == other) && a != @selector(pong));
  CHECK(a <= b && a >= b && !(a < b) && (a < other) == (b < other));
  CHECK((a < other) == ((uintptr_t)b < (uintptr_t)other));
  CHECK(^{
    return a == b;
  }());
  Pinger *pinger = [Pinger new];
  pinger.action = a;
  CHECK(pinger.action == b && [pinger ping] == b && (a ?: other) == b);
#if !__has_feature(objc_arc)
  [pinger release];
#endif
}

static void convert(SEL a, SEL b) {
  const void *key = a;
  CHECK(key == (void *)b && key == b && b == key && (SEL)key == b);
  CHECK((uintptr_t)a == (uintptr_t)b && (unsigned)(uintptr_t)a == (unsigned)(uintptr_t)b);
  CHECK(key != @selector(pong));
  CHECK_STR(sel_getName((SEL)key), "ping");
}

@interface Box : NSObject
@end

@implementation Box
+ (uintptr_t)valueWithBytes:(const void *)bytes objCType:(const char *)type {
  return *(const uintptr_t *)bytes;
}
@end

static void reinterpret(SEL a, SEL b) {
  uintptr_t word;
  memcpy(&word, &a, sizeof word);
  CHECK(word == (uintptr_t)b && *(void **)&a == (void *)b);
  CHECK([Box valueWithBytes:&a objCType:@encode(SEL)] == (uintptr_t)b);
  union {
    SEL selector;
    uintptr_t word;
  } assigned, initialised = {b};
  assigned.selector = a;
  CHECK(assigned.word == initialised.word);
  char first[32], second[32];
  snprintf(first, sizeof first, "%p", a);
  snprintf(second, sizeof second, "%p", b);
  CHECK_STR(first, second);
}

static void compare_bytes(SEL a, SEL b) {
  struct entry {
    SEL selectors[2];
    char tail[8];
  } first = {{a, b}, "same"}, second = {{b, a}, "same"}, later = {{b, a}, "samf"};
  SEL other = @selector(pong);
  CHECK(!memcmp(&a, &b, sizeof a) && memcmp(&a, &other, sizeof a) != 0);
  CHECK(!memcmp(&first, &second, sizeof first));
  CHECK(memcmp(&first, &later, sizeof first) < 0 && memcmp(&later, &first, sizeof first - 1) > 0);
  CHECK(memcmp(&later, &first, sizeof first - 3) > 0 && !memcmp(&later, &first, sizeof first - 5));
}

static void every_pair(void) {
  for_each_pair(compare);
  for_each_pair(convert);
  for_each_pair(reinterpret);
  for_each_pair(compare_bytes);
}

static void types_survive_copying(void) {
  static struct {
    SEL selector;
  } stored;
  stored.selector = ping_from(1);
  SEL copy;
  memcpy(&copy, &stored.selector, sizeof copy);
  CHECK(copy == @selector(ping));
  CHECK_STR(sel_getType_np(copy), ":16@0:8");
}

static void sentinels_are_not_followed(void) {
  static void *const constant = (void *)(SEL)8;
  SEL volatile none = NULL, small = (SEL)8, large = (SEL)-16;
  CHECK(none == NULL && none != @selector(ping) && small != large && small != ping_from(1));
  CHECK((void *)small == constant && (intptr_t)large == -16 && none < small);
}

static void operands_run_once(void) {
  SEL list[] = {ping_from(1), ping_from(3), NULL}, *next = list;
  CHECK(*next++ == @selector(ping));
  CHECK(*(void **)next++ == @selector(ping));
  CHECK(next == list + 2);
}

RUN_CASES(CASE(every_pair), CASE(types_survive_copying), CASE(sentinels_are_not_followed),
          CASE(operands_run_once))
