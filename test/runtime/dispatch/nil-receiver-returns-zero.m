// A message to nil gives zero for every return type, with or without type qualifiers.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

typedef struct {
  double x, y;
} Pair;
typedef struct {
  long a, b;
} Words;
typedef struct {
  long part[6];
} Wide;

@protocol Gauge
- (bycopy double)qualified:(double)x;
- (const float)single:(float)x;
- (long double)extended;
- (Pair)pair:(double)x with:(double)y;
- (Words)words:(long)n;
- (Wide)wide;
- (_Complex double)complex:(double)x with:(double)y;
@end

int main(void) {
  id<Gauge> volatile nothing = nil;
  // More than eight rounds, so that an unbalanced x87 stack shows.
  for (int i = 0; i < 20; i++) {
    CHECK([nothing qualified:1.5] == 0.0);
    CHECK([nothing single:2.5f] == 0.0f);
    CHECK([nothing extended] == 0.0L);
    Pair pair = [nothing pair:3.5 with:4.5];
    CHECK(pair.x == 0.0 && pair.y == 0.0);
    Words words = [nothing words:9];
    CHECK(words.a == 0 && words.b == 0);
    Wide wide = [nothing wide];
    for (int j = 0; j < 6; j++)
      CHECK(wide.part[j] == 0);
    CHECK([nothing complex:5.5 with:6.5] == 0.0);
  }
  return 0;
}
