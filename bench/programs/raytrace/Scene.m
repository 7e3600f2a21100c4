#include "Scene.h"
#include "List.h"

@interface Light : NSObject
@property(nonatomic, strong) Vector *position;
@property(nonatomic, strong) Colour *colour;
@end
@implementation Light
@end

@implementation Scene {
  List<id<Shape>> *_shapes;
  List<Light *> *_lights;
}
- (instancetype)init {
  if ((self = [super init]))
    _shapes = [List list], _lights = [List list];
  return self;
}
- (void)addShape:(id<Shape>)shape material:(id<Material>)material {
  shape.material = material;
  [_shapes addObject:shape];
}
- (void)addLightAt:(Vector *)position colour:(Colour *)colour {
  Light *light = [Light new];
  light.position = position;
  light.colour = colour;
  [_lights addObject:light];
}
- (Hit *)nearestHit:(Ray *)ray {
  Hit *nearest = nil;
  for (NSUInteger i = 0; i < _shapes.count; i++) {
    Hit *hit = [_shapes[i] intersect:ray];
    if (hit && (!nearest || hit.distance < nearest.distance))
      nearest = hit;
  }
  return nearest;
}
- (Colour *)lightAt:(Vector *)point normal:(Vector *)normal {
  Colour *total = [Colour colourWithWhite:0.1];
  for (NSUInteger i = 0; i < _lights.count; i++) {
    Light *light = _lights[i];
    Vector *path = [light.position minus:point], *direction = [path normalized];
    double facing = [normal dot:direction];
    if (facing <= 0)
      continue;
    Hit *obstacle = [self nearestHit:[Ray rayFrom:point direction:direction]];
    if (!obstacle || obstacle.distance > path.length)
      total = [total plus:[light.colour scaledBy:facing]];
  }
  return total;
}
- (Colour *)trace:(Ray *)ray depth:(int)depth {
  Hit *hit = [self nearestHit:ray];
  if (!hit)
    return [[Colour colourWithRed:0.4 green:0.6 blue:0.9] scaledBy:1 - ray.direction.y];
  Vector *point = [ray pointAt:hit.distance];
  return [hit.shape.material shade:ray
                                at:point
                            normal:[hit.shape normalAt:point]
                             scene:self
                             depth:depth];
}
@end
