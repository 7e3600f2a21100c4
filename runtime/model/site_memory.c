#include "model/site_memory.h"

#include "base/keep_errno.h"
#include "model/class.h"

#include <sys/mman.h>

enum { CHUNK_BYTES = 64 * 1024 };

static char *unused;
static size_t unused_bytes;

void *site_memory_take_locked(size_t size) {
  ASSERT_LOCKED(&class_lock);
  size = align_up(size, sizeof(void *));
  if (size > unused_bytes) {
    KEEP_ERRNO;
    char *chunk =
        mmap(NULL, CHUNK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED)
      return NULL;
    unused = chunk;
    unused_bytes = CHUNK_BYTES;
  }
  unused_bytes -= size;
  return unused + unused_bytes;
}
