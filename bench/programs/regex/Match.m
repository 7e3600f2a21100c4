#include "Match.h"

@implementation Match {
  NSInteger _marks[2 * MAX_GROUPS];
}
- (instancetype)initWithSubject:(Text *)subject {
  if ((self = [super init])) {
    _subject = subject;
    for (int i = 0; i < 2 * MAX_GROUPS; i++)
      _marks[i] = -1;
  }
  return self;
}
- (NSInteger)moveMark:(NSUInteger)mark to:(NSInteger)position {
  NSInteger former = _marks[mark];
  _marks[mark] = position;
  return former;
}
- (Range)rangeOfGroup:(NSUInteger)group {
  return (Range){_marks[2 * group], _marks[2 * group + 1] - _marks[2 * group]};
}
- (Text *)objectAtIndexedSubscript:(NSUInteger)group {
  return _marks[2 * group] < 0 ? nil : [self.subject textInRange:[self rangeOfGroup:group]];
}
@end
