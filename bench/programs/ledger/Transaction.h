#pragma once
#include "Account.h"
#include "List.h"

@interface Posting : NSObject
@property(nonatomic, strong) Account *account;
@property(nonatomic, strong) Money *amount;
@end

@interface Transaction : NSObject
@property(nonatomic, readonly) int day;
@property(nonatomic, readonly) List<Posting *> *postings;
+ (instancetype)transactionOnDay:(int)day;
- (void)move:(Money *)amount from:(Account *)source to:(Account *)destination;
@end
