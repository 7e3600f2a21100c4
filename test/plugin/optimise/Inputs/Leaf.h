// Declarations for tests that only compile.
#pragma once

#include "../../Inputs/Root.h"
#include "room.h"

typedef struct {
  long parts[4];
} Large;

@interface Root (Elsewhere)
+ (int)total;
- (int)count;
- (Root *)made;
- (Large)large;
- (void)take:(Root *)other;
@end

@interface Leaf : Root
@end

int reveal(void);

/// A method with a loop is not inlined.
#define STAY_A_CALL while (reveal())
