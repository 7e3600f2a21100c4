#pragma once
#include "Sheet.h"

@interface Constant : NSObject <Formula>
@property(nonatomic) long number;
@end

@interface Reference : NSObject <Formula>
@property(nonatomic) Address *address;
@end

@interface Total : Reference
@property(nonatomic) int rows;
@end

@interface Product : NSObject <Formula>
@property(nonatomic) id<Formula> left, right;
@end
