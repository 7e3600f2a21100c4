#include "Touch.h"

@implementation Touch
+ (instancetype)touchAt:(Point)location {
  Touch *touch = [self new];
  touch.location = location;
  return touch;
}
@end
