// Every kind of argument and result passes through every kind of site, for nil too.
// RUN: %warm_cc %s -lm -o %t && %run %t
#include "Inputs/warm.h"

#include <fenv.h>
#include <stdarg.h>

typedef struct {
  float x, y;
} Floats;
typedef struct {
  long x;
  double y;
} Mixed;
typedef struct {
  long x[5];
} Large;
typedef float Vector __attribute__((vector_size(16)));
typedef _Complex long double Complex;

#define EACH_TYPE(DO)                                                                              \
  DO(_Bool, Bool, 1, it)                                                                           \
  DO(signed char, Char, -3, it)                                                                    \
  DO(unsigned short, Short, 65000, it)                                                             \
  DO(int, Int, -70000, it)                                                                         \
  DO(long, Long, -(1L << 40), it)                                                                  \
  DO(__int128, Wide, (__int128)5 << 64, it >> 64)                                                  \
  DO(float, Float, 1.5F, it)                                                                       \
  DO(double, Double, -2.5, it)                                                                     \
  DO(long double, Extended, 3.5L, it)                                                              \
  DO(Complex, Complex, __builtin_complex(1.0L, 2.0L), __real__ it + 3 * __imag__ it)               \
  DO(SEL, Selector, @selector(description), it != NULL)                                            \
  DO(Floats, Floats, ((Floats){1, 2}), it.x + 3 * it.y)                                            \
  DO(Mixed, Mixed, ((Mixed){1, 2}), it.x + 3 * it.y)                                               \
  DO(Large, Large, ((Large){{1, 2, 3, 4, 5}}), it.x[0] + 3 * it.x[4])                              \
  DO(Vector, Vector, ((Vector){1, 2, 3, 4}), it[0] + 3 * it[3])

#define DIGEST(Type, Name, sample, formula)                                                        \
  static double digest##Name(Type it) { return (double)(formula); }
EACH_TYPE(DIGEST)

// The `unseen` methods are added at run time, as if they were in another file.
#define DECLARE(Type, Name, sample, formula)                                                       \
  @property(nonatomic) Type stored##Name;                                                          \
  -(Type)echo##Name : (Type)value;
#define DECLARE_UNSEEN(Type, Name, sample, formula)                                                \
  +(Type)unseen##Name : (Type)value;                                                               \
  -(Type)unseen##Name : (Type)value;
#define DEFINE(Type, Name, sample, formula)                                                        \
  -(Type)echo##Name : (Type)value {                                                                \
    return value;                                                                                  \
  }
#define DEFINE_UNSEEN(Type, Name, sample, formula)                                                 \
  static Type unseen##Name(id self, SEL command, Type value) {                                     \
    CHECK(sel_isEqual(command, @selector(unseen##Name:)));                                         \
    return value;                                                                                  \
  }

@interface Base : NSObject
EACH_TYPE(DECLARE)
@end
@interface Base (Unseen)
EACH_TYPE(DECLARE_UNSEEN)
+ (double)sum:(int)count, ...;
@end
@implementation Base
EACH_TYPE(DEFINE)
@end
EACH_TYPE(DEFINE_UNSEEN)

#define DEFINE_SUPER(Type, Name, sample, formula)                                                  \
  -(Type)super##Name : (Type)value of : (id)receiver {                                             \
    self = receiver;                                                                               \
    return [super unseen##Name:[super echo##Name:value]];                                          \
  }

@interface Derived : Base
@end
@implementation Derived
EACH_TYPE(DEFINE_SUPER)
@end

static Derived *object;
static Derived *volatile receiver;

// Several sends to one parameter share their test for nil.
#define DEFINE_CASE(Type, Name, sample, formula)                                                   \
  static NOINLINE Type twice##Name(Base *base, Type value) {                                       \
    [base echo##Name:value];                                                                       \
    return [base echo##Name:value];                                                                \
  }                                                                                                \
  static void check##Name(void) {                                                                  \
    Class cls = [Base class];                                                                      \
    class_addMethod(cls, @selector(unseen##Name:), (IMP)unseen##Name, "");                         \
    class_addMethod(object_getClass(cls), @selector(unseen##Name:), (IMP)unseen##Name, "");        \
    double whole = digest##Name(sample);                                                           \
    void (^sends)(void) = ^{                                                                       \
      double expected = receiver ? whole : 0;                                                      \
      receiver.stored##Name = sample;                                                              \
      CHECK(digest##Name(receiver.stored##Name) == expected);                                      \
      CHECK(digest##Name([receiver echo##Name:sample]) == expected);                               \
      CHECK(digest##Name([receiver unseen##Name:sample]) == expected);                             \
      CHECK(digest##Name(twice##Name(receiver, sample)) == expected);                              \
      CHECK(digest##Name([Base unseen##Name:sample]) == whole);                                    \
      double inherited = digest##Name([object super##Name:sample of:object]);                      \
      CHECK(inherited == whole);                                                                   \
    };                                                                                             \
    receiver = object;                                                                             \
    WARM(sends());                                                                                 \
    receiver = nil;                                                                                \
    feclearexcept(FE_INVALID);                                                                     \
    teach(sends);                                                                                  \
    CHECK(!fetestexcept(FE_INVALID) && #Name);                                                     \
  }
EACH_TYPE(DEFINE_CASE)

static double sum(id self, SEL command, int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  double total = 0;
  while (count--)
    total += va_arg(arguments, double);
  va_end(arguments);
  return total;
}

int main(void) {
  object = [Derived new];
#define RUN(Type, Name, sample, formula) check##Name();
  EACH_TYPE(RUN)
  class_addMethod(object_getClass([Base class]), @selector(sum:), (IMP)sum, "");
  teach(^{
    CHECK([Base sum:10, 1., 2., 3., 4., 5., 6., 7., 8., 9., 10.] == 55);
  });
  CHECK_EQ([object superInt:3 of:nil], 0);
}
