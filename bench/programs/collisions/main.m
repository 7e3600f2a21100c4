// Moves sprites and finds their collisions through a grid: bounding boxes, offsets and a block.
#include "../../harness.h"
#include "Grid.h"

enum { SPRITES = 500 };

static Offset *random_offset(long limit, long shift) {
  long x = random_below(limit) + shift;
  return [Offset offsetWithX:x y:random_below(limit) + shift];
}

static long run(long frames) {
  Class kinds[] = {Armoured.class, Sprite.class, Sprite.class};
  Sprite *sprites[SPRITES];
  for (int i = 0; i < SPRITES; i++) {
    sprites[i] = [kinds[i % 3] new];
    sprites[i].position = random_offset(WORLD, 0);
    sprites[i].velocity = random_offset(9, -4);
    sprites[i].radius = 4 + random_below(20);
  }
  while (frames--)
    @autoreleasepool {
      Grid *grid = [Grid new];
      for (int i = 0; i < SPRITES; i++) {
        [sprites[i] move];
        [grid add:sprites[i]];
      }
      for (int i = 0; i < SPRITES; i++) {
        Sprite *sprite = sprites[i];
        [grid enumerateSpritesNear:sprite.position
                        usingBlock:^(Sprite *other) {
                          if (other != sprite && [[sprite bounds] overlaps:[other bounds]])
                            [sprite absorb:[[sprite bounds] areaSharedWith:[other bounds]]];
                        }];
      }
    }
  long checksum = 0;
  for (int i = 0; i < SPRITES; i++)
    checksum += (i + 1) * sprites[i].damage;
  return checksum;
}

int main(void) { return measure(run, 300); }
