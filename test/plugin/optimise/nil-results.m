// A send to nil yields zero of any type, although the optimiser removes Clang's own tests for nil.
// RUN: %cc -O2 -fobjc-arc %s -o %t && %run %t
// RUN: %cc -O2 -fobjc-arc -fobjc-arc-exceptions -flto=thin %s -o %t && %run %t
#include "Inputs/warm.h"

typedef struct {
  double x, y;
} Point;
typedef struct {
  float weight;
  long count;
} Mixed;
typedef struct {
  double parts[4];
} Large;

@interface Holder : NSObject
@property(nonatomic) float narrow;
@property(nonatomic) double wide;
@property(nonatomic) long double widest;
@property(nonatomic) Point point;
@property(nonatomic) Mixed mixed;
@property(nonatomic) Large large;
@end
@implementation Holder
- (Large)mirrored:(Large)other {
  return (Large){{other.parts[3], other.parts[2], other.parts[1], other.parts[0]}};
}
@end

static NOINLINE double sum(Holder *holder, double dirt) {
  Large large = {{dirt, dirt, dirt, dirt}};
  large = [holder mirrored:large];
  return holder.narrow + holder.wide + (double)holder.widest + holder.point.y +
         (double)holder.mixed.count + holder.mixed.weight + holder.large.parts[3] + large.parts[0];
}

int main(void) {
  Holder *holder = [Holder new];
  holder.narrow = 1, holder.wide = 2, holder.widest = 4, holder.point = (Point){0, 8};
  holder.mixed = (Mixed){16, 32}, holder.large = (Large){{0, 0, 0, 64}};
  teach(^{
    CHECK(sum(holder, 128) == 255);
    CHECK(sum(nil, 128) == 0);
  });
}
