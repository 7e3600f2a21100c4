#pragma once
#include "Book.h"

/// Settles trades and keeps totals.
@interface Ledger : NSObject <BookDelegate>
@property(nonatomic, strong) Money *turnover;
@property(nonatomic) long tradeCount;
@end
