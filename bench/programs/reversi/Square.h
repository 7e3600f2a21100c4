#pragma once
#include <objc/NSObject.h>

enum { SIDE = 8 };

@interface Square : NSObject
@property(nonatomic, readonly) int row, column;
// Nil off the board.
+ (instancetype)squareAtRow:(int)row column:(int)column;
- (Square *)neighbourInDirection:(int)direction;
- (int)edgeCount;
@end
