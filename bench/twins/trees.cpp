// Builds, walks and drops complete binary trees.
#include "harness.h"

#include <memory>

using std::make_shared, std::shared_ptr;

struct Tree {
  shared_ptr<Tree> left, right;
  static shared_ptr<Tree> ofDepth(int depth) {
    auto tree = make_shared<Tree>();
    if (depth > 0) {
      tree->left = ofDepth(depth - 1);
      tree->right = ofDepth(depth - 1);
    }
    return tree;
  }
  long size() const { return 1 + (left ? left->size() : 0) + (right ? right->size() : 0); }
};

static long run(long depth) {
  auto kept = Tree::ofDepth(int(depth));
  long total = 0;
  for (int small = 4; small <= depth; small += 4)
    for (long i = 0; i < 4L << (depth - small); i++)
      total += Tree::ofDepth(small)->size();
  return total + kept->size();
}

int main() { return measure(run, 16); }
