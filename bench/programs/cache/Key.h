#pragma once
#include <objc/NSObject.h>

@interface TileKey : NSObject
@property(nonatomic, readonly) int zoom, x, y;
+ (instancetype)keyWithZoom:(int)zoom x:(int)x y:(int)y;
- (TileKey *)parent;
@end

@interface Tile : NSObject
@property(nonatomic) long shade;
@end
