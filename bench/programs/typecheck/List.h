#pragma once
#include <objc/NSObject.h>

typedef struct {
  unsigned long state;
  __unsafe_unretained id *items;
  unsigned long *mutations, extra[5];
} EnumerationState;

@interface List<Element> : NSObject
@property(nonatomic, readonly) NSUInteger count;
+ (instancetype)list;
- (void)addObject:(Element)object;
- (Element)objectAtIndexedSubscript:(NSUInteger)index;
- (NSUInteger)countByEnumeratingWithState:(EnumerationState *)state
                                  objects:(__unsafe_unretained id *)buffer
                                    count:(NSUInteger)length;
@end
