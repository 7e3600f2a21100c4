#include "Player.h"

enum { UNBEATABLE = 100000 };

@implementation SearchPlayer {
  Evaluator *_evaluator;
  int _depth;
}
- (instancetype)initWithEvaluator:(Evaluator *)evaluator depth:(int)depth {
  if ((self = [super init])) {
    _evaluator = evaluator;
    _depth = depth;
  }
  return self;
}
- (int)search:(Board *)board depth:(int)depth alpha:(int)alpha beta:(int)beta best:(Move **)best {
  _positionsSeen++;
  List<Move *> *moves = depth ? [board legalMoves] : nil;
  if (!moves.count)
    return [_evaluator scoreBoard:board];
  Enumerator<Move *> *enumerator = [moves objectEnumerator];
  for (Move *move; alpha < beta && (move = [enumerator nextObject]);) {
    Board *next = [board boardAfterMove:move];
    int score = -[self search:next depth:depth - 1 alpha:-beta beta:-alpha best:NULL];
    if (score > alpha) {
      alpha = score;
      if (best)
        *best = move;
    }
  }
  return alpha;
}
- (Move *)chooseMoveOnBoard:(Board *)board {
  Move *best = nil;
  [self search:board depth:_depth alpha:-UNBEATABLE beta:UNBEATABLE best:&best];
  return best;
}
@end
