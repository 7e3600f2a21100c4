#pragma once
#include <objc/NSObject.h>

@interface Price : NSObject
@property(nonatomic, readonly) long cents;
+ (instancetype)priceWithCents:(long)cents;
- (Price *)priceRaisedByPercent:(long)percent;
- (Price *)priceCappedAt:(Price *)cap;
- (BOOL)exceeds:(Price *)other;
@end

@interface Lot : NSObject
@property(nonatomic) Price *estimate, *price;
@property(nonatomic) int category, rounds;
@end
