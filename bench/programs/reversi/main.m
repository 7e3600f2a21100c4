// Plays reversi by alpha-beta search: copied boards, squares that may be nil, and enumerators.
#include "../../harness.h"
#include "Player.h"

static long play(id<Player> black, id<Player> white) {
  Board *board = [Board openingBoard];
  for (int i = 0; i < 4; i++) {
    List<Move *> *moves = [board legalMoves];
    board = [board boardAfterMove:moves[random_below(moves.count)]];
  }
  long record = 0;
  for (int passes = 0; passes < 2;)
    @autoreleasepool {
      Move *move = [(board.turn == DiscBlack ? black : white) chooseMoveOnBoard:board];
      passes = move ? 0 : passes + 1;
      record = (record * 67 + move.square.row * SIDE + move.square.column) % 1000000007;
      board = [board boardAfterMove:move];
    }
  return record;
}

static long run(long games) {
  long checksum = 0;
  for (long game = 0; game < games; game++) {
    Evaluator *style = game % 2 ? [PositionalEvaluator new] : [Evaluator new];
    SearchPlayer *black = [[SearchPlayer alloc] initWithEvaluator:style depth:3];
    SearchPlayer *white = [[SearchPlayer alloc] initWithEvaluator:[MobilityEvaluator new] depth:2];
    checksum += play(black, white);
    checksum += black.positionsSeen + white.positionsSeen;
  }
  return checksum;
}

int main(void) { return measure(run, 7); }
