#pragma once
#include "Match.h"

// A node matches its own part and then the rest of the chain. A plain Node consumes nothing.
@interface Node : NSObject
@property(nonatomic, strong) Node *next;
- (instancetype)followedBy:(Node *)node;
- (BOOL)match:(Match *)match at:(NSUInteger)position;
@end

@interface Mark : Node
+ (instancetype)markWithIndex:(NSUInteger)index;
@end

@interface Branch : Node
- (instancetype)initWithFirst:(Node *)first second:(Node *)second;
@end

// Matches its body, which must consume something, once or more.
@interface Repeat : Node
- (instancetype)initWithBody:(Node *)body;
@end
