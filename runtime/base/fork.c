// fork runs the handlers that were registered last first. Threads call the runtime under the
// program's locks, and malloc under the runtime's, so ours belong between the program's and the
// allocator's. glibc's allocator always comes last; others register on their first use.
#include "base/fork.h"

#include "base/report.h"

#include <stdlib.h>

// pthread_atfork is a stub for this that is linked statically, and may lack the CET and BTI marks.
EXPORTED int __register_atfork(void (*before)(void), void (*in_parent)(void),
                               void (*in_child)(void), void *image_to_unload);
EXPORTED __attribute__((weak)) void *__libc_malloc(size_t size);

enum {
  MOST_LOCK_GROUPS = 32,
  ATTEMPTS_ON_STUCK_LOCK = 20000, ///< Over a second.
};

static struct lock_group {
  struct lock *first;
  size_t count, stride;
} groups[MOST_LOCK_GROUPS];
static size_t group_count;
static struct lock groups_lock = LOCK_OF_RANK(RANK_OUTER);
static void *forking_thread; ///< It holds the locks.
static bool has_moved_to_front;

static void visit_in_rank_order(void (*visit)(struct lock *)) {
  for (int rank = 0; rank < RANK_COUNT; rank++)
    for (const struct lock_group *group = groups; group < groups + group_count; group++)
      for (size_t i = 0; group->first->rank == rank && i < group->count; i++)
        visit((struct lock *)((char *)group->first + i * group->stride));
}

static void take_all(void);

// An allocator that registered after us has locked itself by now, and the holder of a lock may be
// waiting for it. That thread is at rest between two steps, so this one fork goes ahead without the
// lock. Later ones come to us first.
static void take_unless_stuck(struct lock *lock) {
  for (unsigned attempt = 0; attempt < ATTEMPTS_ON_STUCK_LOCK; attempt++) {
    if (lock_try_acquire(lock))
      return;
    back_off(attempt);
  }
  lock->is_skipped_by_fork = true;
  if (!has_moved_to_front)
    on_fork(take_all, NULL, NULL);
  has_moved_to_front = true;
}

static void take(struct lock *lock) { lock_acquire(lock); }

static void take_all(void) {
  if (load_relaxed(&forking_thread) == current_thread())
    return;
  take(&groups_lock);
  store_relaxed(&forking_thread, current_thread());
  visit_in_rank_order(malloc == __libc_malloc ? take : take_unless_stuck);
}

static void drop(struct lock *lock) {
  if (lock->is_skipped_by_fork)
    lock->is_skipped_by_fork = false;
  else
    lock_release(lock);
}

static void drop_all(void) {
  visit_in_rank_order(drop);
  store_relaxed(&forking_thread, NULL);
  drop(&groups_lock);
}

static void free_if_skipped(struct lock *lock) {
  if (lock->is_skipped_by_fork)
    store_relaxed(&lock->held, false);
}

static void drop_all_in_child(void) {
  visit_in_rank_order(free_if_skipped);
  drop_all();
}

void on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
  if (__register_atfork(before, in_parent, in_child, NULL) != 0)
    fatal("out of memory for the fork handlers");
}

void fork_init(void) {
  void *volatile first_use = malloc(1);
  free(first_use);
  on_fork(take_all, drop_all, drop_all_in_child);
}

void lock_across_fork(struct lock *first, size_t count, size_t stride) {
  SCOPED_LOCK(&groups_lock);
  assert(group_count < MOST_LOCK_GROUPS);
  groups[group_count++] = (struct lock_group){first, count, stride};
}
