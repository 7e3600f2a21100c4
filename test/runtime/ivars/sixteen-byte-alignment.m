// Vector, long double and struct ivars get their natural alignment, up to 16, without overlap.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

typedef float Quad __attribute__((vector_size(16)));
typedef struct {
  char lead;
  long double body;
  char tail[21];
} Record;

@interface Odd : NSObject {
@public
  char byte;
}
@end
@interface Mixed : Odd {
@public
  Quad quad;
  char gap;
  long double extended;
  Record record;
  char last;
}
@end
@interface Derived : Mixed {
@public
  Quad second;
}
@end
@implementation Odd
@end
@implementation Mixed
@end
@implementation Derived
@end

#define NEXT(field)                                                                                \
  do {                                                                                             \
    char *volatile start = (char *)&object->field;                                                 \
    CHECK(start >= end && (size_t)start % __alignof__(object->field) == 0);                        \
    end = start + sizeof object->field;                                                            \
  } while (0)

int main(void) {
  for (int i = 0; i < 16; i++) {
    Derived *object = i % 2 ? [[Derived alloc] init] : class_createInstance([Derived class], i);
    char *end = (char *)object + sizeof(Class);
    NEXT(byte);
    NEXT(quad);
    NEXT(gap);
    NEXT(extended);
    NEXT(record);
    NEXT(last);
    NEXT(second);
    CHECK(end <= (char *)object + class_getInstanceSize([Derived class]));
    [object release];
  }
  return 0;
}
