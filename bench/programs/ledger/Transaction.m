#include "Transaction.h"

@implementation Posting
@end

@implementation Transaction
+ (instancetype)transactionOnDay:(int)day {
  Transaction *transaction = [[self alloc] init];
  transaction->_day = day;
  transaction->_postings = [List list];
  return transaction;
}
- (void)addAmount:(Money *)amount toAccount:(Account *)account {
  Posting *posting = [[Posting alloc] init];
  posting.account = account;
  posting.amount = amount;
  [self.postings addObject:posting];
}
- (void)move:(Money *)amount from:(Account *)source to:(Account *)destination {
  [self addAmount:[amount negated] toAccount:source];
  [self addAmount:amount toAccount:destination];
}
@end
