// A send to nil runs no method and gives zero of the return type, at a call site that is hot with
// real receivers too.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>

enum { TURNS = 5000 };
typedef struct {
  long a, b;
} Pair;
typedef struct {
  double x, y;
} Point;
typedef struct {
  long n;
  double x;
} Mixed;
typedef struct {
  float x, y, z;
} Floats;
typedef struct {
  long words[9];
} Big;
typedef struct {
  long double x;
} Wrapped;
typedef float Vector __attribute__((vector_size(16)));
static long calls;

// Most of the methods never touch self, so an inlined copy would not crash on nil.
#define RETURNS(X)                                                                                 \
  X(long, word, 7, v == 0)                                                                         \
  X(BOOL, flag, YES, v == NO)                                                                      \
  X(const char *, pointer, "text", v == NULL)                                                      \
  X(__int128, wide_integer, ((__int128)7 << 64) + 7, v == 0)                                       \
  X(float, single, 7.5f, v == 0)                                                                   \
  X(double, real, 7.5, v == 0)                                                                     \
  X(long double, extended, 7.5L, v == 0)                                                           \
  X(_Complex double, complex_real, __builtin_complex(7.5, 7.5), v == 0)                            \
  X(_Complex long double, complex_extended, __builtin_complex(7.5L, 7.5L), v == 0)                 \
  X(Vector, vector, ((Vector){7, 7, 7, 7}), !v[0] && !v[1] && !v[2] && !v[3])                      \
  X(Pair, pair, ((Pair){7, 7}), !v.a && !v.b)                                                      \
  X(Point, point, ((Point){7, 7}), !v.x && !v.y)                                                   \
  X(Mixed, mixed, ((Mixed){7, 7}), !v.n && !v.x)                                                   \
  X(Floats, floats, ((Floats){7, 7, 7}), !v.x && !v.y && !v.z)                                     \
  X(Wrapped, wrapped_extended, ((Wrapped){7}), !v.x)                                               \
  X(Big, big, ((Big){{7, 7, 7, 7, 7, 7, 7, 7, 7}}), !memcmp(&v, &(Big){{0}}, sizeof v))

// The arguments leave non-zero values in the registers that results come back in.
#define DECLARE(type, name, value, is_zero) -(type)name : (long)n a : (double)a b : (double)b;
#define DEFINE(type, name, value, is_zero)                                                         \
  -(type)name : (long)n a : (double)a b : (double)b {                                              \
    calls++;                                                                                       \
    return value;                                                                                  \
  }
@interface Giver : NSObject
@property(nonatomic) double stored;
RETURNS(DECLARE)
@end
@implementation Giver
RETURNS(DEFINE)
@end

static Giver *volatile receivers[2];
static volatile long double one = 1;

static void check_x87_stack(void) { CHECK(one + one == 2); }

#define EXERCISE(type, name, value, is_zero)                                                       \
  static void name(void) {                                                                         \
    receivers[0] = [Giver new];                                                                    \
    for (long i = 0; i < 2 * TURNS; i++) {                                                         \
      type v = [receivers[i & 1] name:-1 a:-1.1 b:-2.2];                                           \
      CHECK_EQ((is_zero), i & 1);                                                                  \
    }                                                                                              \
    for (long i = 0; i < 20; i++)                                                                  \
      (void)[receivers[1] name:-1 a:-1.1 b:-2.2];                                                  \
    type v = [(Giver *)nil name:-1 a:-1.1 b:-2.2];                                                 \
    CHECK(is_zero);                                                                                \
    CHECK_EQ(calls, TURNS);                                                                        \
    check_x87_stack();                                                                             \
  }
RETURNS(EXERCISE)

static void accessors(void) {
  receivers[1].stored = 2;
  CHECK(receivers[1].stored == 0);
}

static void lifecycle(void) {
  static volatile Class no_class;
  CHECK([no_class alloc] == nil && [[no_class alloc] init] == nil);
  CHECK([no_class new] == nil && [no_class allocWithZone:NULL] == nil);
  CHECK([receivers[1] retain] == nil && [receivers[1] autorelease] == nil &&
        [receivers[1] init] == nil);
  CHECK([receivers[1] class] == Nil && [receivers[1] self] == nil &&
        [receivers[1] retainCount] == 0);
  CHECK(![receivers[1] isKindOfClass:[NSObject class]] &&
        ![receivers[1] respondsToSelector:@selector(init)]);
  [receivers[1] release];
  [receivers[1] dealloc];
}

// Called by hand, the messenger gets no nil check from the compiler.
#define BY_HAND(type, messenger, name)                                                             \
  ((type(*)(id, SEL, long, double, double))messenger)(receivers[1], @selector(name:a:b:), -1,      \
                                                      -1.1, -2.2)

static void by_hand_scalars(void) {
  CHECK(BY_HAND(long, objc_msgSend, word) == 0);
  CHECK(BY_HAND(float, objc_msgSend, single) == 0);
  CHECK(BY_HAND(double, objc_msgSend, real) == 0);
}

static void by_hand_two_registers(void) {
  Pair pair = BY_HAND(Pair, objc_msgSend, pair);
  CHECK(pair.a == 0 && pair.b == 0);
  Point point = BY_HAND(Point, objc_msgSend, point);
  CHECK(point.x == 0 && point.y == 0);
}

static void by_hand_long_double(void) {
#ifdef __x86_64__
  for (int i = 0; i < 20; i++)
    CHECK(BY_HAND(long double, objc_msgSend_fpret, extended) == 0);
  check_x87_stack();
#endif
}

RUN_CASES(CASE(accessors), CASE(lifecycle), CASE(by_hand_scalars), CASE(by_hand_two_registers),
          CASE(by_hand_long_double), CASE(word), CASE(flag), CASE(pointer), CASE(wide_integer),
          CASE(single), CASE(real), CASE(extended), CASE(complex_real), CASE(complex_extended),
          CASE(vector), CASE(pair), CASE(point), CASE(mixed), CASE(floats), CASE(wrapped_extended),
          CASE(big))
