#include "Evaluator.h"

@implementation Evaluator
- (int)weightOfSquare:(Square *)square {
  return 1;
}
- (int)scoreBoard:(Board *)board {
  int score = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    Square *square = [Square squareAtRow:i / SIDE column:i % SIDE];
    Disc disc = [board discAt:square];
    if (disc != DiscNone)
      score += disc * [self weightOfSquare:square];
  }
  return score * board.turn;
}
@end

@implementation PositionalEvaluator
- (int)weightOfSquare:(Square *)square {
  int edges = [square edgeCount];
  return edges == 2 ? 25 : [super weightOfSquare:square] + 3 * edges;
}
@end

@implementation MobilityEvaluator
- (int)scoreBoard:(Board *)board {
  return [super scoreBoard:board] + 2 * (int)[board legalMoves].count;
}
@end
