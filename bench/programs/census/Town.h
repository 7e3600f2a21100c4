#pragma once
#include "Values.h"

@interface Town : NSObject
- (void)settle:(Resident *)resident at:(Cell *)cell;
- (long)incomeAround:(Cell *)centre;
- (long)countAround:(Cell *)centre olderThan:(int)age;
@end
