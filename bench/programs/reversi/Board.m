#include "Board.h"
#include <string.h>

@implementation Move
@end

@implementation Board {
  Disc _discs[SIDE][SIDE];
}
+ (instancetype)openingBoard {
  Board *board = [[self alloc] init];
  board->_discs[3][3] = board->_discs[4][4] = DiscWhite;
  board->_discs[3][4] = board->_discs[4][3] = board->_turn = DiscBlack;
  return board;
}
- (id)copyWithZone:(NSZone *)zone {
  Board *copy = [[[self class] allocWithZone:zone] init];
  memcpy(copy->_discs, _discs, sizeof _discs);
  copy->_turn = _turn;
  return copy;
}
- (Disc)discAt:(Square *)square {
  return square ? _discs[square.row][square.column] : DiscNone;
}
- (void)claim:(Square *)square {
  _discs[square.row][square.column] = self.turn;
}
- (Move *)moveAt:(Square *)square {
  if ([self discAt:square] != DiscNone)
    return nil;
  Move *move = nil;
  for (int direction = 0; direction < 8; direction++) {
    Square *first = [square neighbourInDirection:direction], *end = first;
    int length = 0;
    for (; [self discAt:end] == -self.turn; length++)
      end = [end neighbourInDirection:direction];
    if (!length || [self discAt:end] != self.turn)
      continue;
    if (!move) {
      move = [[Move alloc] init];
      move.square = square;
      move.flips = [List list];
    }
    for (Square *flip = first; length--; flip = [flip neighbourInDirection:direction])
      [move.flips addObject:flip];
  }
  return move;
}
- (List<Move *> *)legalMoves {
  List<Move *> *moves = [List list];
  for (int i = 0; i < SIDE * SIDE; i++) {
    Move *move = [self moveAt:[Square squareAtRow:i / SIDE column:i % SIDE]];
    if (move)
      [moves addObject:move];
  }
  return moves;
}
- (Board *)boardAfterMove:(Move *)move {
  Board *board = [self copy];
  if (move)
    [board claim:move.square];
  Enumerator<Square *> *flips = [move.flips objectEnumerator];
  for (Square *square; (square = [flips nextObject]);)
    [board claim:square];
  board->_turn = -self.turn;
  return board;
}
@end
