#pragma once
#include <objc/NSObject.h>

@interface Stack<ObjectType> : NSObject
@property(nonatomic, readonly, getter=isEmpty) BOOL empty;
- (void)push:(ObjectType)object;
- (ObjectType)pop;
- (void)removeAllObjects;
/// From the top down.
- (void)enumerateObjectsUsingBlock:(void (^)(ObjectType object))block;
@end
