#include "Ledger.h"

@implementation Ledger
- (void)book:(Book *)book didTrade:(Trade *)trade {
  Money *amount = trade.amount;
  [trade.buyer buy:trade.quantity costing:amount];
  [trade.seller sell:trade.quantity earning:amount];
  self.turnover = [amount plus:self.turnover];
  self.tradeCount++;
}
@end
