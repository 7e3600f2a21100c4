#pragma once
#include "List.h"
#include "Square.h"

typedef enum { DiscWhite = -1, DiscNone, DiscBlack } Disc;

@interface Move : NSObject
@property(nonatomic, strong) Square *square;
@property(nonatomic, strong) List<Square *> *flips;
@end

@interface Board : NSObject <NSCopying>
@property(nonatomic, readonly) Disc turn;
+ (instancetype)openingBoard;
- (Disc)discAt:(Square *)square;
- (List<Move *> *)legalMoves;
// A nil move is a pass.
- (Board *)boardAfterMove:(Move *)move;
@end
