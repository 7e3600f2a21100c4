#include "base/fork.h"

#include "base/report.h"

// pthread_atfork is a stub for this that is linked statically, and may lack the CET and BTI marks.
EXPORTED int __register_atfork(void (*before)(void), void (*in_parent)(void),
                               void (*in_child)(void), void *image_to_unload);

enum { MOST_LOCK_GROUPS = 32 };

static struct lock_group {
  struct lock *first;
  size_t count, stride;
} groups[MOST_LOCK_GROUPS];
static size_t group_count;
static struct lock groups_lock = LOCK_OF_RANK(RANK_OUTER);

static void visit_in_rank_order(void (*visit)(struct lock *)) {
  for (int rank = 0; rank < RANK_COUNT; rank++)
    for (const struct lock_group *group = groups; group < groups + group_count; group++)
      for (size_t i = 0; group->first->rank == rank && i < group->count; i++)
        visit((struct lock *)((char *)group->first + i * group->stride));
}

static void take(struct lock *lock) { lock_acquire(lock); }
static void drop(struct lock *lock) { lock_release(lock); }

static void take_all(void) {
  take(&groups_lock);
  visit_in_rank_order(take);
}

static void drop_all(void) {
  visit_in_rank_order(drop);
  drop(&groups_lock);
}

static void handle_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
  if (__register_atfork(before, in_parent, in_child, NULL) != 0)
    fatal("out of memory for the fork handlers");
}

void on_fork_in_child(void (*handler)(void)) { handle_fork(NULL, NULL, handler); }

void lock_across_fork(struct lock *first, size_t count, size_t stride) {
  SCOPED_LOCK(&groups_lock);
  assert(group_count < MOST_LOCK_GROUPS);
  if (group_count == 0)
    handle_fork(take_all, drop_all, drop_all);
  groups[group_count++] = (struct lock_group){first, count, stride};
}
