#pragma once
#include "Evaluator.h"

@protocol Player <NSObject>
// Nil to pass.
- (Move *)chooseMoveOnBoard:(Board *)board;
@end

@interface SearchPlayer : NSObject <Player>
@property(nonatomic, readonly) long positionsSeen;
- (instancetype)initWithEvaluator:(Evaluator *)evaluator depth:(int)depth;
@end
