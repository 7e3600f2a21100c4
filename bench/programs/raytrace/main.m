// Renders spheres and discs over a floor: immutable value objects, shapes and materials behind
// protocols.
#include "../../harness.h"
#include "Scene.h"

static Scene *makeScene(void) {
  Scene *scene = [Scene new];
  [scene addShape:[[Plane alloc] initWithPoint:[Vector vectorWithX:0 y:0 z:0]
                                        normal:[Vector vectorWithX:0 y:1 z:0]]
         material:[[Chequered alloc] initWithColour:[Colour colourWithWhite:0.9]]];
  for (int i = 0; i < 9; i++) {
    int row = i / 3;
    Vector *centre = [Vector vectorWithX:(i % 3 - 1) * 2.4 y:0.9 + 0.1 * i z:row * 2.4];
    Colour *colour = [Colour colourWithRed:0.1 * i green:0.9 - 0.1 * i blue:0.3 * (i % 4)];
    // NOLINTNEXTLINE(bugprone-branch-clone): the check overlooks the receivers.
    Class finish = i % 3 == 1 ? [Matte class] : [Polished class];
    id<Material> material = [[finish alloc] initWithColour:colour];
    if (i % 4 == 3) {
      Disc *disc = [[Disc alloc] initWithPoint:centre normal:[Vector vectorWithX:0.3 y:0.5 z:-1]];
      disc.radius = 1;
      [scene addShape:disc material:material];
    } else {
      [scene addShape:[[Sphere alloc] initWithCentre:centre radius:0.9] material:material];
    }
  }
  [scene addLightAt:[Vector vectorWithX:-6 y:8 z:-5]
             colour:[Colour colourWithRed:0.7 green:0.6 blue:0.5]];
  [scene addLightAt:[Vector vectorWithX:7 y:6 z:-2]
             colour:[Colour colourWithRed:0.3 green:0.3 blue:0.5]];
  return scene;
}

static long run(long size) {
  Scene *scene = makeScene();
  Vector *eye = [Vector vectorWithX:1 y:3.5 z:-7];
  Vector *forward = [[[Vector vectorWithX:0 y:1 z:2] minus:eye] normalized];
  Vector *right = [[[Vector vectorWithX:0 y:1 z:0] cross:forward] normalized],
         *up = [forward cross:right];
  long checksum = 0;
  for (long row = 0; row < size; row++)
    @autoreleasepool {
      for (long column = 0; column < size; column++) {
        Vector *offset = [[right scaledBy:(double)column / size - 0.5]
            plus:[up scaledBy:0.5 - (double)row / size]];
        Ray *ray = [Ray rayFrom:eye direction:[[forward plus:offset] normalized]];
        checksum = (checksum * 31 + [scene trace:ray depth:4].pixel) % 1000000007;
      }
    }
  return checksum;
}

int main(void) { return measure(run, 200); }
