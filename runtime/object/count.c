#include "object/count.h"

#include "base/options.h"
#include "dispatch/lookup.h"
#include "fast/free.h"
#include "object/lifecycle.h"
#include "object/monitor.h"
#include "object/weak.h"

bool class_must_be_sent_slow(Class cls, unsigned methods) {
  class_initialize_once(cls);
  return load_relaxed(&cls->overridden) & methods || OPTION_COVERS(trace_send, cls->name);
}

// A freed slot's isa is a link to the next, so this comes before any look at the class.
FAST_PATH void check_not_freed(id object, const char *action) {
  if (!heap_contains(object))
    return;
  if (unlikely(!is_in_seen_heap(object)))
    heap_look_again();
  if (unlikely(load_relaxed(&slot_of(object)->word) & WORD_FREED))
    fatal("the object at %p is %s after it was freed; OBJC_DEBUG_ZOMBIES=YES names its class",
          (void *)object, action);
}

// The record that holds the count of an object outside the heap; null if the object is immortal.
static struct side_record *counted_record_locked(id object) {
  ASSERT_LOCKED(&stripe_for(object)->lock);
  if (!class_has(isa_of(object), CLASS_META | CLASS_STATIC_INSTANCES))
    return side_claim_locked(object);
  struct side_record *record = side_find_locked(object);
  return record && record->is_allocated ? record : NULL;
}

enum outside_change { READ, RETAIN, RELEASE, MARK_DEALLOCATING };

#define WORD_IMMORTAL (~(WORD_ONE - 1))

// Returns the word as it was before.
static SLOW_PATH uint64_t count_outside(id object, enum outside_change change) {
  if (is_plainly_immortal(object))
    return WORD_IMMORTAL;
  SCOPED_LOCK(&stripe_for(object)->lock);
  struct side_record *record = counted_record_locked(object);
  if (!record)
    return WORD_IMMORTAL;
  uint64_t word = record->word;
  if (change == RETAIN)
    record->word += WORD_ONE;
  else if (change == RELEASE)
    record->word = word_released(word);
  else if (change == MARK_DEALLOCATING)
    record->word |= WORD_DEALLOCATING;
  side_tidy_locked(record);
  return word;
}

FAST_PATH id root_retain(id object) {
  if (likely(heap_contains(object)))
    word_retain(&slot_of(object)->word);
  else if (is_pointer(object))
    count_outside(object, RETAIN);
  return object;
}

static SLOW_PATH __attribute__((cold)) void undo_over_release(id object) {
  root_retain(object);
  check_not_freed(object, "released");
  report("the %s at %p was released once too often, while it was being deallocated",
         isa_of(object)->name, (void *)object);
}

// Interprets the word that a release found.
FAST_PATH bool release_was_last(id object, uint64_t word) {
  if (unlikely(word < WORD_ONE))
    undo_over_release(object);
  return word_is_last_reference(word);
}

static uint64_t read_word(id object) {
  if (heap_contains(object))
    return load_acquire(&slot_of(object)->word);
  return is_pointer(object) ? count_outside(object, READ) : WORD_IMMORTAL;
}

void object_mark_deallocating(id object) {
  if (heap_contains(object))
    word_set_flags(&slot_of(object)->word, WORD_DEALLOCATING);
  else
    count_outside(object, MARK_DEALLOCATING);
}

// The -dealloc of an object in the caller's own storage may free it and tell nobody. What is
// remembered of it would then be taken for the state of the next object at that address.
static void forget_if_left_deallocating(id object) {
  struct stripe *stripe = stripe_for(object);
  lock_acquire(&stripe->lock);
  struct side_record *record = side_find_locked(object);
  bool is_left = record && !record->is_allocated && record->word & WORD_DEALLOCATING;
  lock_release(&stripe->lock);
  if (is_left)
    object_drop_side_state(object);
}

static SLOW_PATH void release_outside(id object) {
  if (!is_pointer(object) || !release_was_last(object, count_outside(object, RELEASE)))
    return;
  weak_clear(object);
  object_deallocate(object);
  forget_if_left_deallocating(object);
}

FAST_PATH void root_release(id object) {
  if (unlikely(!heap_contains(object)))
    release_outside(object);
  else if (release_was_last(object, word_release(&slot_of(object)->word)))
    object_deallocate(object);
}

// Whether the word that a fast path read shows a live object that all threads count with atomics.
// The sooner the atomic follows that read, the less likely another thread takes the line between.
FAST_PATH bool is_plainly_shared(id object, uint64_t word, uint64_t least, unsigned method) {
  return likely(!(word & WORD_OWNER_MASK)) && likely(word >= least) &&
         likely(!class_customizes(isa_of(object), method)) && likely(owner_count_slow_operation());
}

// Tagged pointers, literals and classes, which ARC counts all the time.
FAST_PATH bool is_uncounted(id object, unsigned method) {
  return is_tagged(object) ||
         (!heap_contains(object) && !class_customizes(isa_of(object), method) &&
          is_plainly_immortal(object));
}

static SLOW_PATH id retain_any(id object) {
  check_not_freed(object, "retained");
  return must_be_sent(object, CUSTOM_RETAIN) ? SEND(id, object, retain) : root_retain(object);
}

FAST_PATH bool try_retain_unowned(id object, uint64_t word) {
  counting_end();
  if (!is_plainly_shared(object, word, WORD_ONE, CUSTOM_RETAIN))
    return is_uncounted(object, CUSTOM_RETAIN);
  word_retain_shared(&slot_of(object)->word);
  return true;
}

FAST_PATH id retain_unowned(id object, uint64_t word) {
  return try_retain_unowned(object, word) ? object : retain_any(object);
}

id retain_slow(id object, uint64_t word) { return retain_unowned(object, word); }

static SLOW_PATH void release_any(id object) {
  check_not_freed(object, "released");
  if (must_be_sent(object, CUSTOM_RELEASE))
    SEND(void, object, release);
  else
    root_release(object);
}

// Threads that keep colliding on a word spend their time passing its cache line about, and get more
// done in turns. The pause grows only while collisions follow each other closely.
static void give_way(void) {
  enum { CLOSE_OPERATIONS = 16, FIRST_PAUSE_LOG2 = 4, LONGEST_PAUSE_LOG2 = 7 };
  static thread_local int32_t last_collision;
  static thread_local unsigned pause_log2;
  bool is_close = (uint32_t)(last_collision - operations_until_review) <= CLOSE_OPERATIONS;
  last_collision = operations_until_review;
  if (!is_close) {
    pause_log2 = FIRST_PAUSE_LOG2;
    return;
  }
  back_off(pause_log2);
  pause_log2 += pause_log2 < LONGEST_PAUSE_LOG2;
}

// Another thread has changed the word between this one's read and its write.
static SLOW_PATH void finish_contended_release(id object, uint64_t found) {
  word_mark_if_last(&slot_of(object)->word, found);
  if (release_was_last(object, found))
    object_deallocate(object);
  else
    give_way();
}

FAST_PATH bool try_release_shared(id object, uint64_t word) {
  if (!is_plainly_shared(object, word, 2 * WORD_ONE, CUSTOM_RELEASE))
    return false;
  counting_end();
  uint64_t found = word_release_shared(&slot_of(object)->word);
  if (unlikely(found != word))
    finish_contended_release(object, found);
  return true;
}

void release_unless_sole(id object, uint64_t word) {
  if (try_release_shared(object, word))
    return;
  counting_end();
  if (!is_uncounted(object, CUSTOM_RELEASE))
    release_any(object);
}

void release_slow(id object, uint64_t word) { release_rest(object_destroy, object, word); }

void release_sole_of_custom_class(id object, uint64_t word) {
  if (unlikely(class_customizes(isa_of(object), CUSTOM_RELEASE))) {
    release_unless_sole(object, word);
    return;
  }
  counting_commit(&slot_of(object)->word, word - WORD_ONE + WORD_DEALLOCATING);
  SEND(void, object, dealloc);
}

FAST_PATH void release_unowned_or_last(id object, uint64_t word) {
  if (!try_release_shared(object, word))
    release_slow(object, word);
}

id objc_retain(id object) { return retain_or(retain_unowned, object); }
void objc_release(id object) { release_or(release_unowned_or_last, object); }
void objc_storeStrong(id *location, id object) { store_strong_fast(location, object); }

id _objc_rootRetain(id object) { return root_retain(object); }
void _objc_rootRelease(id object) { root_release(object); }
id objc_retain_fast_np(id object) { return root_retain(object); }
void objc_release_fast_np(id object) { root_release(object); }

BOOL objc_release_fast_no_destroy_np(id object) {
  if (!is_pointer(object))
    return NO;
  uint64_t word =
      heap_contains(object) ? word_release(&slot_of(object)->word) : count_outside(object, RELEASE);
  if (!release_was_last(object, word))
    return NO;
  if (word & WORD_WEAKLY_REFERENCED)
    weak_clear(object);
  return YES;
}

uintptr_t _objc_rootRetainCount(id object) {
  uint64_t word = read_word(object);
  if (word == WORD_IMMORTAL)
    return UINTPTR_MAX;
  return word_is_dying(word) ? 0 : word / WORD_ONE;
}

size_t object_getRetainCount_np(id object) { return object ? _objc_rootRetainCount(object) : 0; }

BOOL objc_delete_weak_refs(id object) {
  if (!is_pointer(object))
    return NO;
  // Only an object that keeps its own count can be dying without the word knowing.
  uint64_t word = read_word(object);
  if (!word_is_dying(word) && !must_be_sent(object, CUSTOM_RELEASE))
    return NO;
  if (word & WORD_WEAKLY_REFERENCED)
    weak_clear(object);
  return YES;
}

void class_add_counting_methods(Class cls) {
  class_addMethod(cls, SELECTOR(retain), (IMP)_objc_rootRetain, "@16@0:8");
  class_addMethod(cls, SELECTOR(release), (IMP)_objc_rootRelease, "Vv16@0:8");
  class_addMethod(cls, SELECTOR(autorelease), (IMP)_objc_rootAutorelease, "@16@0:8");
}
