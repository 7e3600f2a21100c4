#pragma once
#include <objc/NSObject.h>

@interface Enumerator<Element> : NSObject
- (Element)nextObject;
@end

@interface List<Element> : NSObject
@property(nonatomic, readonly) NSUInteger count;
- (void)addObject:(Element)object;
- (Element)objectAtIndex:(NSUInteger)index;
- (Enumerator<Element> *)objectEnumerator;
@end
