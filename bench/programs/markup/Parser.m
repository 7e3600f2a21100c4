#include "Parser.h"
#include "Scanner.h"

@interface Parser ()
@property(nonatomic, strong) Element *document, *openBlock;
@end

@implementation Parser
- (void)parseSpans:(Text *)text into:(Element *)parent {
  Scanner *scanner = [Scanner scannerWithText:text];
  while (!scanner.atEnd) {
    if ([scanner scanCharacter:'*']) {
      [self parseSpans:[scanner scanUpToCharacters:"*"]
                  into:[parent appendElementWithTag:TagEmphasis]];
      [scanner scanCharacter:'*'];
    } else if ([scanner scanCharacter:'`']) {
      Element *code = [parent appendElementWithTag:TagCode];
      [code appendChild:[TextNode nodeWithText:[scanner scanUpToCharacters:"`"]]];
      [scanner scanCharacter:'`'];
    } else if ([scanner scanCharacter:'[']) {
      Link *link = [[Link alloc] initWithTag:TagLink];
      [parent appendChild:link];
      [self parseSpans:[scanner scanUpToCharacters:"]"] into:link];
      if ([scanner scanCharacter:']'] && [scanner scanCharacter:'(']) {
        link.destination = [scanner scanUpToCharacters:")"];
        [scanner scanCharacter:')'];
      }
    } else {
      [parent appendChild:[TextNode nodeWithText:[scanner scanUpToCharacters:"*`["]]];
    }
  }
}

- (Element *)blockWithTag:(Tag)tag {
  if (self.openBlock.tag != tag)
    self.openBlock = [self.document appendElementWithTag:tag];
  return self.openBlock;
}

- (void)parseLine:(Text *)line {
  Scanner *scanner = [Scanner scannerWithText:line];
  if (scanner.atEnd) {
    self.openBlock = nil;
    return;
  }
  Element *block;
  if ([scanner scanCharacter:'#'])
    block = [self blockWithTag:TagHeading];
  else if ([scanner scanCharacter:'-'])
    block = [[self blockWithTag:TagList] appendElementWithTag:TagItem];
  else
    block = [self blockWithTag:TagParagraph];
  [scanner scanCharacter:' '];
  [self parseSpans:[scanner scanRest] into:block];
}

- (Element *)documentFromText:(Text *)source {
  self.document = [[Element alloc] initWithTag:TagDocument];
  self.openBlock = nil;
  Scanner *lines = [Scanner scannerWithText:source];
  do
    [self parseLine:[lines scanUpToCharacters:"\n"]];
  while ([lines scanCharacter:'\n']);
  return self.document;
}
@end
