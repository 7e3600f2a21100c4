#pragma once
#include "Money.h"

// Its balance includes those of the accounts under it.
@interface Account : NSObject
@property(nonatomic, weak, readonly) Account *parent;
@property(nonatomic, readonly) Money *balance;
- (instancetype)initWithParent:(Account *)parent currency:(Currency *)currency;
- (BOOL)isWithin:(Account *)ancestor;
- (BOOL)canPost:(Money *)amount;
- (void)post:(Money *)amount;
@end

@interface BankAccount : Account
@property(nonatomic) long overdraft;
@end
