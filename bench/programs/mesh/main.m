// Fits Delaunay meshes to surveyed terrain: structures in properties, and edges as dictionary keys.
#include "../../harness.h"
#include "Mesh.h"

enum { SIDE = 4096, HILLS = 8, STATIONS = 150, READINGS = 20, REACH = 200 };

static Point random_point(Point corner, long side) {
  long x = corner.x + random_below(side), y = corner.y + random_below(side);
  return (Point){x, y};
}

static id<HeightField> random_terrain(void) {
  id<HeightField> terrain = [[Plain alloc] init];
  for (int i = 0; i < HILLS; i++) {
    Hill *hill = i % 3 ? [[Hill alloc] init] : [[Crater alloc] init];
    hill.ground = terrain;
    hill.centre = random_point((Point){0, 0}, SIDE);
    hill.radius = 400 + random_below(900);
    terrain = hill;
  }
  return terrain;
}

static long run(long surveys) {
  long checksum = 0;
  for (long survey = 0; survey < surveys; survey++) {
    Mesh *mesh = [[Mesh alloc] initWithTerrain:random_terrain() side:SIDE];
    mesh.tolerance = 2 + survey % 4;
    for (int i = 0; i < STATIONS; i++)
      @autoreleasepool {
        Point station = random_point((Point){1, 1}, SIDE - REACH);
        for (int reading = 0; reading < READINGS; reading++)
          checksum =
              (checksum * 31 + [mesh refineAtPoint:random_point(station, REACH)]) % 1000000007;
      }
    checksum += mesh.triangleCount;
  }
  return checksum;
}

int main(void) { return measure(run, 6); }
