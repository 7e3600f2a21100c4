#pragma once
#include "Geometry.h"

enum { WORLD = 1024 };

@interface Sprite : NSObject
@property(nonatomic) Offset *position, *velocity;
@property(nonatomic) long radius, damage;
@property(nonatomic) Sprite *nextInCell;
- (Box *)bounds;
- (void)move;
- (void)absorb:(long)impact;
@end

@interface Armoured : Sprite
@end
