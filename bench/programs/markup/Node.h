#pragma once
#include "Text.h"

@class Element, TextNode;

@protocol NodeVisitor <NSObject>
- (void)visitText:(TextNode *)node;
- (void)enterElement:(Element *)element;
- (void)leaveElement:(Element *)element;
@end

@interface Node : NSObject
@property(nonatomic, weak) Element *parent;
@property(nonatomic, strong) Node *nextSibling;
- (void)acceptVisitor:(id<NodeVisitor>)visitor;
@end

@interface TextNode : Node
@property(nonatomic, strong) Text *text;
+ (instancetype)nodeWithText:(Text *)text;
@end

typedef enum {
  TagDocument,
  TagHeading,
  TagParagraph,
  TagList,
  TagItem,
  TagEmphasis,
  TagCode,
  TagLink
} Tag;

@interface Element : Node
@property(nonatomic, readonly) Tag tag;
@property(nonatomic, readonly) Node *firstChild, *lastChild;
- (instancetype)initWithTag:(Tag)tag;
- (void)appendChild:(Node *)child;
- (Element *)appendElementWithTag:(Tag)tag;
- (BOOL)isInside:(Tag)tag;
@end

@interface Link : Element
@property(nonatomic, strong) Text *destination;
@end
