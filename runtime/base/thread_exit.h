// Tells the runtime that a thread is ending, even if the thread first uses the runtime in its very
// last key destructor.
#pragma once

#include "base/compiler.h"

/// In the order in which they run.
enum exit_step { EXIT_POOLS, EXIT_HEAP, EXIT_STEP_COUNT };

void thread_exit_init(void);

/// Has this thread call `handler` when it ends, and returns false if it cannot. A step has one
/// handler, which also runs on threads that asked only for another step.
bool at_thread_exit(enum exit_step step, void (*handler)(void));
