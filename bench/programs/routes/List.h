#pragma once
#include <objc/NSObject.h>

typedef struct {
  unsigned long state;
  __unsafe_unretained id *items;
  unsigned long *mutations;
  unsigned long spare[5];
} EnumerationState;

/// A growable array.
@interface List : NSObject
@property(nonatomic, readonly) NSUInteger count;
- (id)objectAtIndexedSubscript:(NSUInteger)index;
- (void)setObject:(id)object atIndexedSubscript:(NSUInteger)index;
- (void)addObject:(id)object;
- (id)takeLastObject;
- (NSUInteger)countByEnumeratingWithState:(EnumerationState *)state
                                  objects:(__unsafe_unretained id *)buffer
                                    count:(NSUInteger)capacity;
@end
