#pragma once
#include "Text.h"

enum { MAX_GROUPS = 6 };

// Marks 2N and 2N + 1 bound group N. Group 0 is the whole match.
@interface Match : NSObject
@property(nonatomic, readonly) Text *subject;
- (instancetype)initWithSubject:(Text *)subject;
// Answers the mark's former position.
- (NSInteger)moveMark:(NSUInteger)mark to:(NSInteger)position;
- (Range)rangeOfGroup:(NSUInteger)group;
// Answers nil for a group that took no part.
- (Text *)objectAtIndexedSubscript:(NSUInteger)group;
@end
