#pragma once
#include "Text.h"

// A run of lines, and where it starts in its file.
@interface Chunk : NSObject
@property(nonatomic, readonly) NSInteger position;
@property(nonatomic, readonly) List<Text *> *lines;
+ (instancetype)chunkOfLines:(List<Text *> *)lines from:(NSInteger)start to:(NSInteger)end;
@end

@interface Hunk : NSObject
@property(nonatomic, readonly) Chunk *removed, *added;
- (instancetype)initWithRemoved:(Chunk *)removed added:(Chunk *)added;
- (void)writeTo:(MutableText *)output;
@end
