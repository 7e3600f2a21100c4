#pragma once
#include "Hunk.h"
#include "Matcher.h"

// Finds a shortest edit script by Myers's algorithm.
@interface Differ : NSObject
@property(nonatomic, strong) id<LineMatcher> matcher;
- (List<Hunk *> *)hunksFrom:(List<Text *> *)before to:(List<Text *> *)after;
@end
