#include "Scanner.h"
#include <string.h>

@implementation Scanner
+ (instancetype)scannerWithText:(Text *)text {
  Scanner *scanner = [[self alloc] init];
  scanner->_text = text;
  return scanner;
}

- (BOOL)isAtEnd {
  return self.location >= self.text.length;
}

- (BOOL)scanCharacter:(char)character {
  if (self.atEnd || [self.text characterAtIndex:self.location] != character)
    return NO;
  self.location++;
  return YES;
}

- (Text *)scanUpToCharacters:(const char *)stops {
  NSUInteger start = self.location;
  while (!self.atEnd && !strchr(stops, [self.text characterAtIndex:self.location]))
    self.location++;
  return [self.text textFrom:start to:self.location];
}

- (Text *)scanRest {
  return [self scanUpToCharacters:""];
}
@end
