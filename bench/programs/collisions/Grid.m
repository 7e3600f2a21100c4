#include "Grid.h"

enum { CELL = 128, CELLS = WORLD / CELL };

@implementation Grid {
  Sprite *_cells[CELLS * CELLS];
}
- (long)cellAt:(Offset *)place {
  return place.y / CELL * CELLS + place.x / CELL;
}
- (void)add:(Sprite *)sprite {
  long cell = [self cellAt:sprite.position];
  sprite.nextInCell = _cells[cell];
  _cells[cell] = sprite;
}
- (void)enumerateSpritesNear:(Offset *)place usingBlock:(void (^)(Sprite *))block {
  for (Sprite *each = _cells[[self cellAt:place]]; each; each = each.nextInCell)
    block(each);
}
@end
