#pragma once
#include <objc/NSObject.h>

/// A hash table whose keys answer -hash and -isEqual:.
@interface Map : NSObject
- (id)objectForKeyedSubscript:(id)key;
- (void)setObject:(id)value forKeyedSubscript:(id)key;
@end
