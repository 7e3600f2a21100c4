#pragma once
#include <objc/NSObject.h>

typedef struct {
  unsigned long state;
  __unsafe_unretained id *items;
  unsigned long *mutations;
  unsigned long spare[5];
} EnumerationState;

@interface List<Element> : NSObject
@property(nonatomic, readonly) NSUInteger count;
+ (instancetype)list;
- (void)addObject:(Element)object;
- (Element)objectAtIndexedSubscript:(NSUInteger)index;
- (NSUInteger)countByEnumeratingWithState:(EnumerationState *)state
                                  objects:(__unsafe_unretained id *)buffer
                                    count:(NSUInteger)capacity;
@end
