// A block installed as a method receives self and the arguments, also when it returns a large
// struct.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

typedef struct {
  long part[4];
} Wide;

@interface Host : NSObject
@end
@implementation Host
@end
@interface Host (Added)
- (double)scale:(double)x by:(int)n;
- (Wide)wide:(long)n;
@end

int main(void) {
  Host *host = [Host new];
  IMP scale = imp_implementationWithBlock(^(id receiver, double x, int n) {
    return receiver == host ? x * n : -1;
  });
  IMP wide = imp_implementationWithBlock(^(id receiver, long n) {
    return (Wide){{receiver == host, 0, 0, n}};
  });
  CHECK(class_addMethod([Host class], @selector(scale:by:), scale, "d28@0:8d16i24"));
  CHECK(class_addMethod([Host class], @selector(wide:), wide, "{?=[4q]}24@0:8q16"));
  CHECK([host scale:1.5 by:4] == 6.0);
  Wide got = [host wide:8];
  CHECK(got.part[0] == 1 && got.part[3] == 8);
  return 0;
}
