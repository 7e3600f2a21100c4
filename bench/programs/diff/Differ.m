#include "Differ.h"

// One edit and the matching lines after it, which end at x in the old file and y in the new.
@interface Snake : NSObject
@property(nonatomic) NSInteger x, y, length;
@property(nonatomic, strong) Snake *previous;
@end
@implementation Snake
@end

@implementation Differ
- (Snake *)pathFrom:(List<Text *> *)before to:(List<Text *> *)after {
  NSInteger width = before.count, height = after.count, middle = width + height + 1;
  List<Snake *> *furthest = [List list];
  for (NSInteger i = 0; i <= 2 * middle; i++)
    [furthest addObject:nil];
  for (NSInteger edits = 0;; edits++) {
    for (NSInteger k = -edits; k <= edits; k += 2) {
      Snake *left = furthest[middle + k - 1], *above = furthest[middle + k + 1];
      BOOL down = k == -edits || (k != edits && left.x < above.x);
      NSInteger start = down ? above.x : left.x + 1, x = start;
      while (x < width && x - k < height && [self.matcher line:before[x] matchesLine:after[x - k]])
        x++;
      Snake *snake = [[Snake alloc] init];
      snake.x = x;
      snake.y = x - k;
      snake.length = x - start;
      snake.previous = down ? above : left;
      if (snake.x >= width && snake.y >= height)
        return snake;
      furthest[middle + k] = snake;
    }
  }
}
- (List<Hunk *> *)hunksFrom:(List<Text *> *)before to:(List<Text *> *)after {
  List<Snake *> *snakes = [List list];
  for (Snake *snake = [self pathFrom:before to:after]; snake; snake = snake.previous)
    if (snake.length || !snakes.count)
      [snakes addObject:snake];
  List<Hunk *> *hunks = [List list];
  Snake *last = nil;
  for (NSUInteger i = snakes.count; i--;) {
    Snake *snake = snakes[i];
    NSInteger x = snake.x - snake.length, y = snake.y - snake.length;
    if (x > last.x || y > last.y) {
      Chunk *removed = [Chunk chunkOfLines:before from:last.x to:x];
      Chunk *added = [Chunk chunkOfLines:after from:last.y to:y];
      [hunks addObject:[[Hunk alloc] initWithRemoved:removed added:added]];
    }
    last = snake;
  }
  return hunks;
}
@end
