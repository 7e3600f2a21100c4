#include "Shapes.h"

@implementation Square (Flat)
- (long)area {
  return 0;
}
@end
