#include "Hunk.h"

@implementation Chunk
+ (instancetype)chunkOfLines:(List<Text *> *)lines from:(NSInteger)start to:(NSInteger)end {
  Chunk *chunk = [[self alloc] init];
  chunk->_position = start;
  chunk->_lines = [List list];
  for (NSInteger i = start; i < end; i++)
    [chunk.lines addObject:lines[i]];
  return chunk;
}
- (void)writeTo:(MutableText *)output prefix:(const char *)prefix {
  for (NSUInteger i = 0; i < self.lines.count; i++)
    [output appendLine:self.lines[i] prefix:prefix];
}
@end

@implementation Hunk
- (instancetype)initWithRemoved:(Chunk *)removed added:(Chunk *)added {
  if ((self = [super init])) {
    _removed = removed;
    _added = added;
  }
  return self;
}
- (void)writeTo:(MutableText *)output {
  [output appendNumber:self.removed.position + 1];
  [output appendCString:!self.removed.lines.count ? "a" : self.added.lines.count ? "c" : "d"];
  [output appendNumber:self.added.position + 1];
  [output appendCString:"\n"];
  [self.removed writeTo:output prefix:"< "];
  [self.added writeTo:output prefix:"> "];
}
@end
