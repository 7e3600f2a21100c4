#pragma once
#include <objc/NSObject.h>

// Whole coordinates keep the geometric tests exact.
typedef struct {
  long x, y;
} Point;

// Twice the area of the triangle, positive if its corners run anticlockwise.
static inline long signed_area(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

@interface Vertex : NSObject
@property(nonatomic, readonly) Point position;
@property(nonatomic, readonly) long height;
+ (instancetype)vertexAt:(Point)position height:(long)height;
@end

// Has a direction, and is equal to any edge with the same ends in the same order.
@interface Edge : NSObject
@property(nonatomic, readonly) Vertex *from, *to;
+ (instancetype)edgeFrom:(Vertex *)from to:(Vertex *)to;
- (Edge *)reversedEdge;
- (BOOL)hasPointOnRight:(Point)point;
@end
