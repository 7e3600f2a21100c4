#pragma once
#include "Bidders.h"

enum { BIDDERS = 24 };

@interface House : NSObject
- (void)admit:(Bidder *)bidder;
- (Bidder *)sell:(Lot *)lot;
@end
