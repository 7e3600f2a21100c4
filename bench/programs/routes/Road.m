#include "Road.h"

@implementation Road
- (instancetype)initTo:(Place *)destination minutes:(long)minutes {
  if ((self = [super init])) {
    _destination = destination;
    _minutes = minutes;
  }
  return self;
}
@end
