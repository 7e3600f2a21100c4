// 2,000 run-time classes and 20,000 selectors are all found again and dispatch correctly.
//
// RUN: %check_program
#include "check.h"
#include <Block.h>
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

enum { METHODS = 10 };

static const char *name(const char *prefix, long n) {
  static char text[48];
  snprintf(text, sizeof text, "%s%ld", prefix, n);
  return text;
}

static long even(id self, SEL _cmd) { return 0; }
static long odd(id self, SEL _cmd) { return 1; }
static SEL selector(long n) { return sel_registerName(name("method", n)); }
static void add(Class cls, long n) {
  CHECK(class_addMethod(cls, selector(n), n & 1 ? (IMP)odd : (IMP)even, "q16@0:8"));
}

static void many_classes(void) {
  long n = scaled(2000);
  for (long c = 0; c < n; c++) {
    Class cls = objc_allocateClassPair([NSObject class], name("Made", c), 0);
    CHECK(cls != Nil);
    for (long m = c * METHODS; m < (c + 1) * METHODS; m++)
      add(cls, m);
    objc_registerClassPair(cls);
  }
  CHECK(objc_getClassList(NULL, 0) > n);
  for (long c = 0; c < n; c++) {
    Class cls = objc_getClass(name("Made", c));
    CHECK(cls && strcmp(class_getName(cls), name("Made", c)) == 0);
    id o = [[cls alloc] init];
    for (long m = c * METHODS; m < (c + 1) * METHODS; m++)
      CHECK_EQ(SEND(long, o, selector(m)), m & 1);
    CHECK(!class_respondsToSelector(cls, selector((c + 1) * METHODS)));
    [o release];
  }
}

static void selectors_alone(void) {
  long n = scaled(20000);
  SEL *all = malloc(n * sizeof(SEL));
  CHECK(all);
  for (long i = 0; i < n; i++)
    all[i] = selector(i);
  for (long i = 0; i < n; i++)
    CHECK(sel_isEqual(all[i], selector(i)) && strcmp(sel_getName(all[i]), name("method", i)) == 0);
  free(all);
}

static void many_methods_on_one_class(void) {
  long n = scaled(2000);
  Class cls = objc_allocateClassPair([NSObject class], "Wide", 0);
  objc_registerClassPair(cls);
  id o = [[cls alloc] init];
  for (long m = 0; m < n; m++) {
    add(cls, m);
    CHECK_EQ(SEND(long, o, selector(m)), m & 1);
  }
  for (long m = 0; m < n; m++)
    CHECK_EQ(SEND(long, o, selector(m)), m & 1);
  [o release];
}

static void many_block_implementations(void) {
  long n = scaled(2000);
  IMP *all = malloc(n * sizeof(IMP));
  id o = [NSObject new];
  CHECK(all);
  for (long i = 0; i < n; i++) {
    id block = Block_copy(^long(id self) {
      return i;
    });
    all[i] = imp_implementationWithBlock(block);
    Block_release(block);
  }
  for (long i = 0; i < n; i++)
    CHECK_EQ(((long (*)(id, SEL))all[i])(o, @selector(self)), i);
  for (long i = 0; i < n; i++)
    CHECK(imp_removeBlock(all[i]));
  free(all);
  [o release];
}

RUN_CASES(CASE(many_classes), CASE(selectors_alone), CASE(many_methods_on_one_class),
          CASE(many_block_implementations))
