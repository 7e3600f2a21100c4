#pragma once
#include "Transaction.h"

typedef void (^TransactionRule)(Transaction *transaction);
typedef BOOL (^PostingTest)(Posting *posting, int day);

@interface Journal : NSObject
// A rule may add postings to a transaction before it is checked.
- (void)addRule:(TransactionRule)rule;
// On NO, nothing is posted and `refusal` is the posting at fault.
- (BOOL)record:(Transaction *)transaction refusal:(Posting **)refusal;
- (Money *)totalInCurrency:(Currency *)currency passingTest:(PostingTest)test;
- (void)closePeriod;
@end
