#pragma once
#include <objc/NSObject.h>

// A part of a day, in minutes from midnight.
@interface Slot : NSObject
@property(nonatomic, readonly) NSInteger start, duration, end;
+ (instancetype)slotWithStart:(NSInteger)start duration:(NSInteger)duration;
- (Slot *)slotByPadding:(NSInteger)minutes;
- (BOOL)intersectsSlot:(Slot *)other;
@end
