#pragma once
#include <objc/NSObject.h>

@interface Style : NSObject
@property(nonatomic) double glyphWidth, lineHeight, padding;
+ (Style *)body;
- (Style *)styleWithPadding:(double)padding;
@end
