#pragma once
#include "Text.h"

@protocol LineMatcher <NSObject>
- (BOOL)line:(Text *)line matchesLine:(Text *)other;
@end

@interface ExactMatcher : NSObject <LineMatcher>
@end

@interface IndentBlindMatcher : ExactMatcher
@end
