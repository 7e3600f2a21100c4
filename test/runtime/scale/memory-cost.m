// A messaged class of ten methods costs under 1 KB, and an association under 128 bytes.
//
// REQUIRES: native
// UNSUPPORTED: sanitized-runtime
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

static long one(id self, SEL _cmd) { return 1; }

static void messaged_class(void) {
  enum { CLASSES = 5000, METHODS = 10 };
  static Class classes[CLASSES];
  SEL selectors[METHODS];
  char name[32];
  for (int m = 0; m < METHODS; m++) {
    snprintf(name, sizeof name, "method%d", m);
    selectors[m] = sel_registerName(name);
  }
  // Making a class stands for what the compiler emits; using it is the runtime's own cost.
  for (int c = 0; c < CLASSES; c++) {
    snprintf(name, sizeof name, "Made%d", c);
    classes[c] = objc_allocateClassPair([NSObject class], name, 0);
    for (int m = 0; m < METHODS; m++)
      class_addMethod(classes[c], selectors[m], (IMP)one, "q16@0:8");
    objc_registerClassPair(classes[c]);
  }
  long before = resident_bytes();
  for (int c = 0; c < CLASSES; c++) {
    id object = [[classes[c] alloc] init];
    for (int m = 0; m < METHODS; m++)
      CHECK_EQ(SEND(long, object, selectors[m]), 1);
    [object release];
  }
  CHECK_LT((resident_bytes() - before) / CLASSES, 1024);
}

static void association(void) {
  enum { OWNERS = 50000 };
  static id owners[OWNERS];
  static char key;
  id value = [NSObject new];
  for (int i = 0; i < OWNERS; i++)
    owners[i] = [NSObject new];
  long before = resident_bytes();
  for (int i = 0; i < OWNERS; i++)
    objc_setAssociatedObject(owners[i], &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  CHECK_LT((resident_bytes() - before) / OWNERS, 128);
  CHECK_EQ([value retainCount], OWNERS + 1);
}

RUN_CASES(CASE(messaged_class), CASE(association))
