// A category's send to super follows class_setSuperclass when the class is in a library, and still
// works when the class's symbol cannot be seen.
// RUN: %enter_scratch
// RUN: %cc -DCLASSES -shared -fPIC %s -o libclasses.so
// RUN: %cc -O2 -fno-PIE -c %s -o main.o
// RUN: %each_linker %cc -no-pie main.o ./libclasses.so
// RUN: echo '{ local: *_CLASS_Private; };' > private.map
// RUN: %cc -DCLASSES -shared -fPIC -Wl,--version-script=private.map %s -o libclasses.so
// RUN: %cc -O2 -c %s -o main.o
// RUN: %each_linker %cc main.o ./libclasses.so
#import <objc/NSObject.h>
#include <objc/runtime.h>

#include "check.h"

@interface Before : NSObject
+ (int)depth;
@end
@interface After : Before
@end
@interface Moved : Before
@end
@interface Private : Before
@end

#ifdef CLASSES
@implementation Before
+ (int)depth {
  return 1;
}
@end
@implementation After
+ (int)depth {
  return 2;
}
@end
@implementation Moved
@end
@implementation Private
@end
#else
@implementation Moved (Category)
+ (int)depth {
  return 10 + [super depth];
}
@end
@implementation Private (Category)
+ (int)depth {
  return 20 + [super depth];
}
@end

int main(void) {
  CHECK_EQ([Moved depth], 11);
  class_setSuperclass([Moved class], [After class]);
  CHECK_EQ([Moved depth], 12);
  CHECK_EQ([objc_getClass("Private") depth], 21);
}
#endif
