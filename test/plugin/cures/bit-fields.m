// Bit-field ivars stay apart whichever of an ancestor's private ivars a file sees, and when.
// DEFINE: %{run} = -o %t && %run %t
// RUN: %cc -g -DBASE_LAST -DFLAGS -DUSER %s %{run}
// RUN: %cc -O2 -DBASE_FIRST -DFLAGS -DUSER %s %{run}
// RUN: %cc -c -DBASE_FIRST -DFLAGS %s -o %t.o && %cc --no-plugin -DUSER %s %t.o %{run}
// RUN: %cc -c --no-plugin -DFLAGS -DSTOCK %s -o %t.o && %cc -DBASE_FIRST -DUSER %s %t.o %{run}
// RUN: %cc -c -DFLAGS %s -o %t.o && %cc -DBASE_LAST -DUSER %s %t.o %{run}
#import <objc/NSObject.h>

#include "check.h"

#define BASE                                                                                       \
  @interface Base () {                                                                             \
    char inExtension[2];                                                                           \
  }                                                                                                \
  @property char synthesised;                                                                      \
  @end                                                                                             \
  @implementation Base {                                                                           \
    char inImplementation[7];                                                                      \
  }                                                                                                \
  -(int)isClear {                                                                                  \
    return !shown && !inExtension[1] && !inImplementation[6] && !_synthesised;                     \
  }                                                                                                \
  @end

@interface Base : NSObject {
  char shown;
}
- (int)isClear;
@end

@interface Middle : Base
@end

@interface Flags : Middle {
@public
  unsigned a : 3, b : 7, c : 19;
  unsigned long d : 40;
  unsigned e : 17;
}
- (int)countSet;
@end

@interface MoreFlags : Flags {
@public
  unsigned f : 5, g : 22, h : 9;
}
@end

#ifdef BASE_FIRST
BASE
#endif

#ifdef FLAGS
    @implementation Middle
@end

@implementation Flags {
#ifdef STOCK // Without the plugin, a private ivar would move those of MoreFlags.
#define own 0
#else
  unsigned own : 11;
#endif
}
- (int)countSet {
  return !!a + !!b + !!c + !!d + !!e + !!own;
}
@end

@implementation MoreFlags
- (int)countSet {
  return [super countSet] + !!f + !!g + !!h;
}
@end
#endif

#ifdef USER
#define CHECK_ALONE(field, width)                                                                  \
  flags->field = (1L << width) - 1;                                                                \
  CHECK(flags->field == (1L << width) - 1 && [flags countSet] == 1 && [flags isClear]);            \
  flags->field = 0
#define CHECK_ALL                                                                                  \
  CHECK_ALONE(a, 3);                                                                               \
  CHECK_ALONE(b, 7);                                                                               \
  CHECK_ALONE(c, 19);                                                                              \
  CHECK_ALONE(d, 40);                                                                              \
  CHECK_ALONE(e, 17);                                                                              \
  CHECK_ALONE(f, 5);                                                                               \
  CHECK_ALONE(g, 22);                                                                              \
  CHECK_ALONE(h, 9);

void generated_at_once(MoreFlags *flags) { CHECK_ALL }
static void generated_at_end(MoreFlags *flags){CHECK_ALL}
#endif

#ifdef BASE_LAST
BASE
#endif

#ifdef USER
    int main(void) {
  MoreFlags *flags = [MoreFlags new];
  generated_at_once(flags);
  generated_at_end(flags);
  CHECK_ALL
  [flags release];
}
#endif
