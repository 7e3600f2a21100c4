#pragma once
#include <objc/NSObject.h>

@interface Offset : NSObject
@property(nonatomic, readonly) long x, y;
+ (instancetype)offsetWithX:(long)x y:(long)y;
- (Offset *)offsetByAdding:(Offset *)other;
- (Offset *)offsetScaledBy:(long)factor;
@end

@interface Box : NSObject
@property(nonatomic, readonly) Offset *low, *high;
+ (instancetype)boxAround:(Offset *)centre radius:(long)radius;
- (BOOL)overlaps:(Box *)other;
- (long)areaSharedWith:(Box *)other;
@end
