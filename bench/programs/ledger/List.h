#pragma once
#include <objc/NSObject.h>

@interface List<Element> : NSObject
@property(nonatomic, readonly) NSUInteger count;
+ (instancetype)list;
- (void)addObject:(Element)object;
- (Element)objectAtIndexedSubscript:(NSUInteger)index;
- (void)enumerateObjectsUsingBlock:(void (^)(Element object))block;
- (Element)firstObjectPassingTest:(BOOL (^)(Element object))test;
@end
