#include "Sprite.h"

@implementation Sprite
- (Box *)bounds {
  return [Box boxAround:self.position radius:self.radius];
}
- (void)move {
  Offset *next = [self.position offsetByAdding:self.velocity];
  if (next.x < 0 || next.x >= WORLD || next.y < 0 || next.y >= WORLD)
    self.velocity = [self.velocity offsetScaledBy:-1];
  else
    self.position = next;
}
- (void)absorb:(long)impact {
  self.damage += impact;
}
@end

@implementation Armoured
- (void)absorb:(long)impact {
  [super absorb:impact / 4];
}
@end
