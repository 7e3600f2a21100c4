// Linked into libdispatch, where the linker's --wrap puts it around each block that is submitted to
// run later. libdispatch itself drains a worker's pool only when the worker runs out of work, so
// under steady load autoreleased objects would pile up for good.
//
// A synchronous block does not come here: what it autoreleases belongs to its caller's pool.

void *_dispatch_autorelease_pool_push(void);
void _dispatch_autorelease_pool_pop(void *pool);
void __real__dispatch_call_block_and_release(void *block);

void __wrap__dispatch_call_block_and_release(void *block) {
  void *pool = _dispatch_autorelease_pool_push();
  __real__dispatch_call_block_and_release(block);
  _dispatch_autorelease_pool_pop(pool);
}
