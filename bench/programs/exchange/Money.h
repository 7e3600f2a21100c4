#pragma once
#include <objc/NSObject.h>

/// An immutable amount.
@interface Money : NSObject
@property(nonatomic, readonly) long cents;
+ (instancetype)moneyWithCents:(long)cents;
- (instancetype)initWithCents:(long)cents;
- (Money *)plus:(Money *)other;
- (Money *)minus:(Money *)other;
- (Money *)times:(long)factor;
- (int)compare:(Money *)other;
@end
