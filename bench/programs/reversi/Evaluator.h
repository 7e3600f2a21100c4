#pragma once
#include "Board.h"

// Counts discs, for the side whose turn it is.
@interface Evaluator : NSObject
- (int)scoreBoard:(Board *)board;
@end

// Prefers edges and corners.
@interface PositionalEvaluator : Evaluator
@end

// Also likes to have a choice of moves.
@interface MobilityEvaluator : PositionalEvaluator
@end
