#pragma once
#include "Node.h"

@interface HTMLWriter : NSObject <NodeVisitor>
+ (Text *)HTMLForNode:(Node *)node;
@end
