#pragma once
#include <objc/NSObject.h>

@protocol Ordered <NSObject>
- (BOOL)precedes:(id)other;
@end

/// A priority queue.
@interface Queue : NSObject
- (void)push:(id<Ordered>)item;
/// The first item in order, or nil if there is none.
- (id)pop;
@end
