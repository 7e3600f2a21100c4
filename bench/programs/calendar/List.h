#pragma once
#include <objc/NSObject.h>

@interface List<Element> : NSObject
@property(nonatomic, readonly) NSUInteger count;
- (void)addObject:(Element)object;
// Keeps a sorted list sorted. The object goes after its equals.
- (void)insertObject:(Element)object
     usingComparator:(NSInteger (^)(Element a, Element b))comparator;
- (void)enumerateObjectsUsingBlock:(void (^)(Element object, BOOL *stop))block;
- (BOOL)containsObject:(Element)object;
@end
