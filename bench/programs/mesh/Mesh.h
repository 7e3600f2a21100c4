#pragma once
#include "Terrain.h"
#include "Triangle.h"

// A Delaunay triangulation of a square, which gains a vertex wherever it strays from the terrain.
@interface Mesh : NSObject
@property(nonatomic, readonly) NSUInteger triangleCount;
@property(nonatomic) long tolerance;
- (instancetype)initWithTerrain:(id<HeightField>)terrain side:(long)side;
// Answers the error that the mesh had at the point, which must be strictly inside the square.
- (long)refineAtPoint:(Point)point;
@end
