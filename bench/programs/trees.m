// Builds, walks and drops complete binary trees: allocation and recursive release.
#include "../harness.h"
#include <objc/NSObject.h>

@interface Tree : NSObject
@property(nonatomic, strong) Tree *left, *right;
@end

@implementation Tree
+ (Tree *)treeOfDepth:(int)depth {
  Tree *tree = [[Tree alloc] init];
  if (depth > 0) {
    tree.left = [self treeOfDepth:depth - 1];
    tree.right = [self treeOfDepth:depth - 1];
  }
  return tree;
}
- (long)size {
  return 1 + [self.left size] + [self.right size];
}
@end

static long run(long depth) {
  Tree *kept = [Tree treeOfDepth:(int)depth];
  long total = 0;
  for (int small = 4; small <= depth; small += 4)
    for (long i = 0; i < 4L << (depth - small); i++)
      @autoreleasepool {
        total += [[Tree treeOfDepth:small] size];
      }
  return total + [kept size];
}

int main(void) { return measure(run, 16); }
