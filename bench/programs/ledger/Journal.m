#include "Journal.h"

@interface Journal ()
@property(nonatomic, strong) List<TransactionRule> *rules;
@property(nonatomic, strong) List<Transaction *> *transactions;
@end

@implementation Journal
- (instancetype)init {
  if ((self = [super init])) {
    _rules = [List list];
    _transactions = [List list];
  }
  return self;
}
- (void)addRule:(TransactionRule)rule {
  [self.rules addObject:[rule copy]];
}
- (BOOL)record:(Transaction *)transaction refusal:(Posting **)refusal {
  for (NSUInteger i = 0; i < self.rules.count; i++)
    self.rules[i](transaction);
  Posting *refused = [transaction.postings firstObjectPassingTest:^BOOL(Posting *posting) {
    return ![posting.account canPost:posting.amount];
  }];
  if (refused) {
    if (refusal)
      *refusal = refused;
    return NO;
  }
  [transaction.postings enumerateObjectsUsingBlock:^(Posting *posting) {
    [posting.account post:posting.amount];
  }];
  [self.transactions addObject:transaction];
  return YES;
}
- (Money *)totalInCurrency:(Currency *)currency passingTest:(PostingTest)test {
  __block Money *total = [Money moneyWithCents:0 currency:currency];
  for (NSUInteger i = 0; i < self.transactions.count; i++) {
    Transaction *transaction = self.transactions[i];
    [transaction.postings enumerateObjectsUsingBlock:^(Posting *posting) {
      if (test(posting, transaction.day))
        total = [total moneyByAdding:posting.amount];
    }];
  }
  return total;
}
- (void)closePeriod {
  self.transactions = [List list];
}
@end
