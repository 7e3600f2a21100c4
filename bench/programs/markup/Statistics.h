#pragma once
#include "Node.h"

/// What an editor's status bar shows. Code does not count as words.
@interface Statistics : NSObject <NodeVisitor>
@property(nonatomic, readonly) NSUInteger words, links, longestSection;
@end
