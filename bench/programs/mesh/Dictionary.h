#pragma once
#include <objc/NSObject.h>

// Keys are matched with -hash and -isEqual:.
@interface Dictionary<Key, Value> : NSObject
@property(nonatomic, readonly) NSUInteger count;
- (Value)objectForKeyedSubscript:(Key)key;
// Setting nil removes the key.
- (void)setObject:(Value)object forKeyedSubscript:(Key)key;
@end
