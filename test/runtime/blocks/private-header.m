// <Block_private.h> describes the blocks that Clang makes.
//
// RUN: %check_program
#include "check.h"
#include <Block_private.h>
#include <objc/NSObject.h>

static void *dying_block;

@interface Witness : NSObject
@end
@implementation Witness
- (void)dealloc {
  CHECK(_Block_isDeallocating(dying_block) && !_Block_tryRetain(dying_block));
  dying_block = NULL;
  [super dealloc];
}
@end

struct wide {
  long words[8];
};

int main(void) {
  id witness = [Witness new];
  id (^block)(void) = ^{
    return witness;
  };
  struct Block_layout *stack = (void *)block, *heap = dying_block = Block_copy(block);
  CHECK(stack->isa == _NSConcreteStackBlock && heap->isa == _NSConcreteMallocBlock);
  CHECK(heap->flags & BLOCK_HAS_COPY_DISPOSE && *(id *)(heap + 1) == witness);
  CHECK_EQ(Block_size(heap), sizeof *heap + sizeof(id));
  CHECK_STR(heap->descriptor->encoding, _Block_signature(heap));
  CHECK(!_Block_use_stret(heap) && !_Block_isDeallocating(heap) && _Block_tryRetain(heap));
  [witness release];
  Block_release(heap);
  CHECK(dying_block);
  Block_release(heap);
  CHECK(!dying_block);

  struct Block_layout *global = (void *)^{
    return (struct wide){0};
  };
  CHECK(global->isa == _NSConcreteGlobalBlock && global->flags & BLOCK_IS_GLOBAL);
  CHECK(_Block_tryRetain(global) && _Block_use_stret(global) == !!(global->flags & BLOCK_USE_SRET));
  return 0;
}
