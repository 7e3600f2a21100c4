#pragma once
#include <objc/NSObject.h>

@interface Currency : NSObject
// What a thousand units are worth in the books' own currency.
@property(nonatomic) long rate;
@end

@interface Money : NSObject
@property(nonatomic, readonly) long cents;
@property(nonatomic, readonly) Currency *currency;
+ (instancetype)moneyWithCents:(long)cents currency:(Currency *)currency;
- (Money *)moneyInCurrency:(Currency *)currency;
- (Money *)moneyByAdding:(Money *)other;
- (Money *)percentage:(int)percent;
- (Money *)negated;
@end
