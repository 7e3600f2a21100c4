// A circular list whose links are inside its members. Its head is a link too.
#pragma once

#include "base/compiler.h"

/// All zeros while it is in no ring.
struct ring {
  struct ring *next, *previous;
};

static inline void ring_init(struct ring *head) { head->next = head->previous = head; }

/// Returns null if the ring is empty.
static inline struct ring *ring_first(const struct ring *head) {
  return head->next == head ? NULL : head->next;
}

static inline void ring_remove(struct ring *link) {
  if (!link->next)
    return;
  link->previous->next = link->next;
  link->next->previous = link->previous;
  *link = (struct ring){0};
}

/// Takes the link out of any ring that it is in.
static inline void ring_move_to_end(struct ring *head, struct ring *link) {
  ring_remove(link);
  *link = (struct ring){.next = head, .previous = head->previous};
  head->previous = head->previous->next = link;
}
