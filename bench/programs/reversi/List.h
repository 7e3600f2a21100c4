#pragma once
#include <objc/NSObject.h>

@interface Enumerator<Element> : NSObject
- (Element)nextObject;
@end

@interface List<Element> : NSObject
@property(nonatomic, readonly) NSUInteger count;
+ (instancetype)list;
- (void)addObject:(Element)object;
- (Element)objectAtIndexedSubscript:(NSUInteger)index;
- (Enumerator<Element> *)objectEnumerator;
@end
