#include "Matcher.h"

@implementation ExactMatcher
- (BOOL)line:(Text *)line matchesLine:(Text *)other {
  return [line isEqualToText:other];
}
@end

@implementation IndentBlindMatcher
- (BOOL)line:(Text *)line matchesLine:(Text *)other {
  return [super line:[line textByTrimmingIndent] matchesLine:[other textByTrimmingIndent]];
}
@end
