#include "Node.h"

@implementation Node
- (void)acceptVisitor:(id<NodeVisitor>)visitor {
  [self doesNotRecognizeSelector:_cmd];
}
@end

@implementation TextNode
+ (instancetype)nodeWithText:(Text *)text {
  TextNode *node = [[self alloc] init];
  node.text = text;
  return node;
}

- (void)acceptVisitor:(id<NodeVisitor>)visitor {
  [visitor visitText:self];
}
@end

@implementation Element
- (instancetype)initWithTag:(Tag)tag {
  if ((self = [super init]))
    _tag = tag;
  return self;
}

- (void)appendChild:(Node *)child {
  child.parent = self;
  if (_lastChild)
    _lastChild.nextSibling = child;
  else
    _firstChild = child;
  _lastChild = child;
}

- (Element *)appendElementWithTag:(Tag)tag {
  Element *element = [[Element alloc] initWithTag:tag];
  [self appendChild:element];
  return element;
}

- (BOOL)isInside:(Tag)tag {
  return self.tag == tag || [self.parent isInside:tag];
}

- (void)acceptVisitor:(id<NodeVisitor>)visitor {
  [visitor enterElement:self];
  for (Node *child = self.firstChild; child; child = child.nextSibling)
    [child acceptVisitor:visitor];
  [visitor leaveElement:self];
}
@end

@implementation Link
@end
