#pragma once
#include "Vertex.h"

// Its corners run anticlockwise.
@interface Triangle : NSObject
@property(nonatomic, readonly) Vertex *a, *b, *c;
- (instancetype)initWithEdge:(Edge *)edge apex:(Vertex *)apex;
- (Edge *)edgeAtIndex:(NSUInteger)index;
- (Vertex *)vertexOppositeEdge:(Edge *)edge;
- (BOOL)circumcircleContainsPoint:(Point)point;
- (long)heightAtPoint:(Point)point;
@end
