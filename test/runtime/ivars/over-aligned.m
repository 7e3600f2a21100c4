// Ivars aligned beyond 16 bytes are aligned in every instance, however it is made and wherever a
// superclass's hidden ivars push them.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

#define ALIGNED_CLASS(name, alignment)                                                             \
  typedef struct {                                                                                 \
    _Alignas(alignment) char bytes[alignment];                                                     \
  } name##Field;                                                                                   \
  @interface name : Base {                                                                         \
    char before;                                                                                   \
    name##Field field;                                                                             \
  }                                                                                                \
  @end                                                                                             \
  @implementation name                                                                             \
  -(void)check {                                                                                   \
    void *volatile address = &field;                                                               \
    CHECK_EQ((uintptr_t)address % (alignment), 0);                                                 \
    CHECK(!field.bytes[0] && !field.bytes[(alignment) - 1]);                                       \
    memset(address, -1, sizeof field);                                                             \
  }                                                                                                \
  @end

@interface Base : NSObject
- (void)check;
@end

ALIGNED_CLASS(Aligned32, 32)
ALIGNED_CLASS(Aligned64, 64)
ALIGNED_CLASS(Aligned128, 128)
ALIGNED_CLASS(Aligned4096, 4096)

@implementation Base {
  char hidden[21];
}
- (void)check {
  abort();
}
@end

static void check_instances(Class cls) {
  id kept[60];
  for (size_t i = 0; i < COUNT_OF(kept); i++) {
    kept[i] = i % 3 == 0   ? [[cls alloc] init]
              : i % 3 == 1 ? class_createInstance(cls, i * 8)
                           : object_copy([[cls new] autorelease], 0);
    [kept[i] check];
  }
  for (size_t i = 0; i < COUNT_OF(kept); i++)
    [kept[i] release];
}

int main(void) {
  Class heir = objc_allocateClassPair([Aligned64 class], "Heir", 0);
  class_addIvar(heir, "extra", 8, 3, "q");
  objc_registerClassPair(heir);
  const Class classes[] = {
      [Aligned32 class], [Aligned64 class], [Aligned128 class], [Aligned4096 class], heir};
  for (size_t i = 0; i < 2 * COUNT_OF(classes); i++) {
    @autoreleasepool {
      check_instances(classes[i / 2]);
    }
  }
  return 0;
}
