#pragma once
#include "Match.h"

// Knows . [] [^] () | ? * + and backslash. The pattern must be well formed.
@interface Regex : NSObject
@property(nonatomic, readonly) NSUInteger groupCount;
- (instancetype)initWithPattern:(Text *)pattern;
- (Match *)firstMatchInText:(Text *)text from:(NSUInteger)start;
@end
