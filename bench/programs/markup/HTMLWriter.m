#include "HTMLWriter.h"

static const char *const names[] = {"body", "h1", "p", "ul", "li", "em", "code", "a"};

@implementation HTMLWriter {
  MutableText *_output;
}

+ (Text *)HTMLForNode:(Node *)node {
  HTMLWriter *writer = [self new];
  writer->_output = [MutableText new];
  [node acceptVisitor:writer];
  return writer->_output;
}

- (void)visitText:(TextNode *)node {
  for (NSUInteger i = 0; i < node.text.length; i++) {
    char character = [node.text characterAtIndex:i];
    if (character == '<')
      [_output appendCString:"&lt;"];
    else if (character == '&')
      [_output appendCString:"&amp;"];
    else
      [_output appendCharacter:character];
  }
}

- (void)enterElement:(Element *)element {
  [_output appendCharacter:'<'];
  [_output appendCString:names[element.tag]];
  if ([element isKindOfClass:[Link class]]) {
    [_output appendCString:" href=\""];
    [_output appendText:((Link *)element).destination];
    [_output appendCharacter:'"'];
  }
  [_output appendCharacter:'>'];
}

- (void)leaveElement:(Element *)element {
  [_output appendCString:"</"];
  [_output appendCString:names[element.tag]];
  [_output appendCString:element.parent.tag == TagDocument ? ">\n" : ">"];
}
@end
