#pragma once
#include "Sprite.h"

@interface Grid : NSObject
- (void)add:(Sprite *)sprite;
- (void)enumerateSpritesNear:(Offset *)place usingBlock:(void (^)(Sprite *))block;
@end
