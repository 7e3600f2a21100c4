// The calls from which Foundation builds its allocation take the fast paths, and keep their
// meaning.
// RUN: %cc -O2 -fobjc-weak -c %s -o %t.o -Rpass=objcfast -Rpass-missed=objcfast 2>&1 | FileCheck %s
// RUN: %check_program -fobjc-weak
// CHECK-DAG: the fast path of class_createInstance
// CHECK-DAG: the fast path of object_dispose
#include "check.h"

#include <objc/NSObject.h>
#include <objc/runtime.h>

enum { MOST_EXTRA_BYTES = 400 };

static long deallocs;

@interface Own : NSObject
@end
@implementation Own
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc {
  deallocs++;
  object_dispose(self);
}
@end

NOINLINE id create(Class cls, size_t extra_bytes) { return class_createInstance(cls, extra_bytes); }

int main(void) {
  CHECK(!create(Nil, 0));
  for (size_t extra = 0; extra < MOST_EXTRA_BYTES; extra++) {
    id object = create([Own class], extra);
    char *bytes = object_getIndexedIvars(object);
    for (size_t i = 0; i < extra; i++)
      CHECK_EQ(bytes[i]++, 0);
    __weak id watcher = extra % 2 ? object : nil;
    [object release];
    CHECK(!watcher);
  }
  CHECK_EQ(deallocs, MOST_EXTRA_BYTES);
}
