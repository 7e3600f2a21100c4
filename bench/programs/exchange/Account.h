#pragma once
#include "Money.h"

@interface Account : NSObject
@property(nonatomic, strong) Money *balance;
@property(nonatomic) long position;
- (instancetype)initWithBalance:(Money *)balance;
- (void)buy:(long)quantity costing:(Money *)amount;
- (void)sell:(long)quantity earning:(Money *)amount;
@end
