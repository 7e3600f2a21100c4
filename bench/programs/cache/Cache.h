#pragma once
#include <objc/NSObject.h>

@interface Cache : NSObject
- (instancetype)initWithCapacity:(NSUInteger)capacity;
- (id)objectForKey:(id)key;
- (void)setObject:(id)object forKey:(id)key;
@end
