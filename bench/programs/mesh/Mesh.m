#include "Mesh.h"
#include "Dictionary.h"
#include <stdlib.h>

@implementation Mesh {
  id<HeightField> _terrain;
  Dictionary<Edge *, Triangle *> *_triangleOnLeft;
  Triangle *_recent;
}
- (instancetype)initWithTerrain:(id<HeightField>)terrain side:(long)side {
  self = [super init];
  if (self) {
    _terrain = terrain;
    _triangleOnLeft = [[Dictionary alloc] init];
    Edge *diagonal = [Edge edgeFrom:[self sampleAt:(Point){0, 0}]
                                 to:[self sampleAt:(Point){side, side}]];
    [self addTriangleWithEdge:diagonal apex:[self sampleAt:(Point){0, side}]];
    [self addTriangleWithEdge:[diagonal reversedEdge] apex:[self sampleAt:(Point){side, 0}]];
  }
  return self;
}
- (NSUInteger)triangleCount {
  return _triangleOnLeft.count / 3;
}
- (Vertex *)sampleAt:(Point)point {
  return [Vertex vertexAt:point height:[_terrain heightAtPoint:point]];
}
- (void)addTriangleWithEdge:(Edge *)edge apex:(Vertex *)apex {
  _recent = [[Triangle alloc] initWithEdge:edge apex:apex];
  for (NSUInteger i = 0; i < 3; i++)
    _triangleOnLeft[[_recent edgeAtIndex:i]] = _recent;
}
- (void)removeTriangle:(Triangle *)triangle {
  for (NSUInteger i = 0; i < 3; i++)
    _triangleOnLeft[[triangle edgeAtIndex:i]] = nil;
}
- (Triangle *)neighbourOf:(Triangle *)triangle towardPoint:(Point)point {
  for (NSUInteger i = 0; i < 3; i++) {
    Edge *edge = [triangle edgeAtIndex:i];
    if ([edge hasPointOnRight:point])
      return _triangleOnLeft[[edge reversedEdge]];
  }
  return nil;
}
// Bowyer and Watson's method: the hole widens past each triangle whose circle holds the vertex.
- (void)connectVertex:(Vertex *)vertex toEdge:(Edge *)edge {
  Triangle *beyond = _triangleOnLeft[[edge reversedEdge]];
  if (![beyond circumcircleContainsPoint:vertex.position]) {
    [self addTriangleWithEdge:edge apex:vertex];
    return;
  }
  Vertex *far = [beyond vertexOppositeEdge:edge];
  [self removeTriangle:beyond];
  [self connectVertex:vertex toEdge:[Edge edgeFrom:edge.from to:far]];
  [self connectVertex:vertex toEdge:[Edge edgeFrom:far to:edge.to]];
}
- (long)refineAtPoint:(Point)point {
  for (Triangle *nearer; (nearer = [self neighbourOf:_recent towardPoint:point]);)
    _recent = nearer;
  Triangle *home = _recent;
  Vertex *sample = [self sampleAt:point];
  long error = labs(sample.height - [home heightAtPoint:point]);
  if (error > self.tolerance) {
    [self removeTriangle:home];
    for (NSUInteger i = 0; i < 3; i++)
      [self connectVertex:sample toEdge:[home edgeAtIndex:i]];
  }
  return error;
}
@end
