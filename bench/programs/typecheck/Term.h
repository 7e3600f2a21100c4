#pragma once
#include "Checker.h"
#include "Scope.h"

@interface Term : NSObject
@property(nonatomic) int name;
@property(nonatomic, strong) Term *first, *second, *third;
// A plain Term is a number.
- (Type *)typeInScope:(Scope *)scope checker:(Checker *)checker;
@end

@interface Reference : Term
@end

@interface Lambda : Term
@end

@interface Call : Term
@end

@interface Let : Term
@end

@interface Pair : Term
@end

@interface Comparison : Term
@end

@interface Conditional : Term
@end
