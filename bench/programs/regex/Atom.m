#include "Atom.h"

@implementation Atom
- (BOOL)acceptsCharacter:(unsigned char)character {
  return YES;
}
- (BOOL)match:(Match *)match at:(NSUInteger)position {
  Text *subject = match.subject;
  return position < subject.length && [self acceptsCharacter:[subject characterAtIndex:position]] &&
         [super match:match at:position + 1];
}
@end

@implementation Literal
- (BOOL)acceptsCharacter:(unsigned char)character {
  return character == self.character;
}
@end

@implementation CharacterSet {
  BOOL _members[256];
}
- (void)addCharactersFrom:(unsigned char)first through:(unsigned char)last {
  for (int character = first; character <= last; character++)
    _members[character] = YES;
}
- (BOOL)acceptsCharacter:(unsigned char)character {
  return _members[character] != self.isInverted;
}
@end
