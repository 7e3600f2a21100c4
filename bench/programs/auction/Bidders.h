#pragma once
#include "Price.h"

@interface Bidder : NSObject
@property(nonatomic) long eagerness, spent;
@property(nonatomic) int taste;
/// Nil to pass.
- (Price *)bidFor:(Lot *)lot;
@end

@interface Collector : Bidder
@end

@interface Sniper : Bidder
@end
