#include "Regex.h"
#include "Atom.h"

@implementation Regex {
  Text *_pattern;
  NSUInteger _cursor;
  Node *_start;
}
- (instancetype)initWithPattern:(Text *)pattern {
  if ((self = [super init])) {
    _pattern = pattern;
    _start = [self parseGroup];
  }
  return self;
}
- (unsigned char)peek {
  return [_pattern characterAtIndex:_cursor];
}
- (unsigned char)take {
  return [_pattern characterAtIndex:_cursor++];
}
- (BOOL)skip:(unsigned char)character {
  return [self peek] == character && [self take];
}
- (Node *)parseSet {
  CharacterSet *set = [CharacterSet new];
  set.inverted = [self skip:'^'];
  while (![self skip:']']) {
    unsigned char first = [self take];
    [set addCharactersFrom:first through:[self skip:'-'] ? [self take] : first];
  }
  return set;
}
- (Node *)parseAtom {
  if ([self skip:'('])
    return [self parseGroup];
  if ([self skip:'['])
    return [self parseSet];
  if ([self skip:'.'])
    return [Atom new];
  [self skip:'\\'];
  Literal *literal = [Literal new];
  literal.character = [self take];
  return literal;
}
- (Node *)parseSequence {
  if (![self peek] || [self peek] == '|' || [self peek] == ')')
    return [Node new];
  Node *node = [self parseAtom];
  BOOL starred = [self skip:'*'];
  if (starred || [self skip:'+'])
    node = [[Repeat alloc] initWithBody:node];
  if (starred || [self skip:'?'])
    node = [[Branch alloc] initWithFirst:node second:[Node new]];
  return [node followedBy:[self parseSequence]];
}
- (Node *)parseGroup {
  NSUInteger group = _groupCount++;
  Node *body = [self parseSequence];
  while ([self skip:'|'])
    body = [[Branch alloc] initWithFirst:body second:[self parseSequence]];
  [self skip:')'];
  return [[[Mark markWithIndex:2 * group] followedBy:body]
      followedBy:[Mark markWithIndex:2 * group + 1]];
}
- (Match *)firstMatchInText:(Text *)text from:(NSUInteger)start {
  Match *match = [[Match alloc] initWithSubject:text];
  for (NSUInteger position = start; position < text.length; position++)
    if ([_start match:match at:position])
      return match;
  return nil;
}
@end
