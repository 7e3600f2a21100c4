#pragma once
#include <objc/NSObject.h>

@interface Enumerator : NSObject
- (id)nextObject;
@end

@interface Array : NSObject
@property(nonatomic, readonly) NSUInteger count;
- (void)addObject:(id)object;
- (id)objectAtIndexedSubscript:(NSUInteger)index;
- (Enumerator *)objectEnumerator;
- (void)enumerateObjectsUsingBlock:(void (^)(id object, BOOL *stop))block;
- (NSUInteger)countOfObjectsPassingTest:(BOOL (^)(id object))test;
@end

@interface Table : NSObject
- (id)objectForKeyedSubscript:(id)key;
- (void)setObject:(id)object forKeyedSubscript:(id)key;
@end
