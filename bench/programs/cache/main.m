// Pans over a map whose tiles are in a least-recently-used cache: keys, chains and a linked list.
#include "../../harness.h"
#include "Cache.h"
#include "Key.h"

enum { ZOOM = 8, VIEW = 6, SIDE = (1 << ZOOM) - VIEW };

static Tile *tile_for(Cache *cache, TileKey *key) {
  Tile *tile = [cache objectForKey:key];
  if (!tile) {
    tile = [Tile new];
    tile.shade = key.zoom ? (tile_for(cache, key.parent).shade * 3 + key.x + key.y) % 255 : 1;
    [cache setObject:tile forKey:key];
  }
  return tile;
}

static long run(long frames) {
  Cache *cache = [[Cache alloc] initWithCapacity:600];
  long checksum = 0, left = 0, top = 0;
  while (frames--)
    @autoreleasepool {
      left = (left + SIDE + random_below(5) - 2) % SIDE;
      top = (top + SIDE + random_below(5) - 2) % SIDE;
      for (long y = top; y < top + VIEW; y++)
        for (long x = left; x < left + VIEW; x++)
          checksum += tile_for(cache, [TileKey keyWithZoom:ZOOM x:(int)x y:(int)y]).shade;
    }
  return checksum;
}

int main(void) { return measure(run, 50000); }
