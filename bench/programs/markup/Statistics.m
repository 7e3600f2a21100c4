#include "Statistics.h"
#include "Scanner.h"

@implementation Statistics {
  NSUInteger _wordsBeforeSection;
}

- (void)visitText:(TextNode *)node {
  if ([node.parent isInside:TagCode])
    return;
  Scanner *scanner = [Scanner scannerWithText:node.text];
  while (!scanner.atEnd)
    if (![scanner scanCharacter:' '] && [scanner scanUpToCharacters:" "].length > 1)
      _words++;
}

- (void)enterElement:(Element *)element {
  if (element.tag == TagHeading)
    _wordsBeforeSection = _words;
  else if (element.tag == TagLink)
    _links++;
}

- (void)leaveElement:(Element *)element {
  if (_words - _wordsBeforeSection > _longestSection)
    _longestSection = _words - _wordsBeforeSection;
}
@end
