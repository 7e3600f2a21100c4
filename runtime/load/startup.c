#include "load/startup.h"

#include "base/fork.h"
#include "base/keep_errno.h"
#include "base/options.h"
#include "base/thread_exit.h"
#include "dispatch/lookup.h"
#include "language/block.h"
#include "object/monitor.h"
#include "object/pool.h"
#include "object/storage.h"
#include "reflection/protocol.h"

const char LAYOUT_SYMBOL;

// Constructors run one at a time, so the flag needs no lock.
__attribute__((constructor(101))) void runtime_start(void) {
  static bool has_started;
  if (has_started)
    return;
  has_started = true;
  KEEP_ERRNO;
  fork_init();
  options_read();
  thread_exit_init();
  heap_init(storage_is_watched());
  selectors_init();
  classes_init();
  processor_features_init();
  initialization_init();
  side_table_init();
  monitors_init();
  pools_init();
  protocol_classes_init();
  block_classes_init();
}
