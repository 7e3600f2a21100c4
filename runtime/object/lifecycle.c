#include "object/lifecycle.h"

#include "base/report.h"
#include "dispatch/lookup.h"
#include "heap/word.h"
#include "object/association.h"
#include "object/count.h"
#include "object/monitor.h"
#include "object/storage.h"
#include "object/weak.h"

struct objc_selector *const destructor_selector = SELECTOR(cxx_destruct);

struct construction {
  id object;
  Class constructed; ///< The most derived class whose ivars are whole.
  bool frees, succeeded;
};

static void undo_unless_succeeded(const struct construction *construction) {
  if (construction->succeeded)
    return;
  if (construction->constructed)
    run_destructors(construction->object, construction->constructed);
  object_drop_side_state(construction->object);
  if (construction->frees)
    storage_free(construction->object);
}

static bool run_constructors(struct construction *construction, Class cls) {
  if (cls && class_has(cls, CLASS_HAS_CONSTRUCTORS)) {
    if (!run_constructors(construction, class_getSuperclass(cls)))
      return false;
    struct class_extras *extras = load_acquire(&cls->extras);
    IMP constructor = extras ? load_relaxed(&extras->constructor) : NULL;
    if (constructor &&
        !((id(*)(id, SEL))constructor)(construction->object, SELECTOR(cxx_construct)))
      return false;
  }
  construction->constructed = cls;
  return true;
}

id object_construct(id object, enum construction_failure failure) {
  ON_SCOPE_EXIT(undo_unless_succeeded)
  struct construction construction = {.object = object, .frees = failure == FREE_ON_FAILURE};
  construction.succeeded = run_constructors(&construction, object->isa);
  return construction.succeeded ? object : nil;
}

id objc_constructInstance(Class cls, void *storage) {
  if (!cls || !storage)
    return nil;
  class_require_linked(cls);
  if (!class_may_have_instances(cls) || !storage_adopt(storage, cls))
    return nil;
  return object_construct(initInstanceIsa(storage, cls), KEEP_ON_FAILURE);
}

// Returns the values to release. Once there is none, the object's record is as good as gone.
static struct detached_associations detach_side_state(id object, Class *per_object_class) {
  SCOPED_LOCK(&stripe_for(object)->lock);
  access_await_locked(object);
  struct side_record *record = side_find_locked(object);
  if (!record)
    return (struct detached_associations){0};
  weak_clear_locked(record);
  struct detached_associations detached = associations_detach_locked(record);
  if (!detached.first.value && !detached.others.count) {
    if (record->overflow) {
      *per_object_class = record->overflow->per_object_class;
      record->overflow->per_object_class = Nil;
    }
    record->word = WORD_ONE;
  }
  side_tidy_locked(record);
  return detached;
}

void object_drop_side_state(id object) {
  Class per_object_class = Nil;
  uint64_t *word = heap_contains(object) ? &slot_of(object)->word : NULL;
  // Releasing a value may run code that associates another.
  for (bool has_more = true; has_more;) {
    if (word)
      store_relaxed(word, load_relaxed(word) & ~WORD_HAS_SIDE_STATE);
    struct detached_associations detached = detach_side_state(object, &per_object_class);
    has_more = associations_release(&detached);
  }
  if (!per_object_class)
    return;
  if (object->isa == per_object_class)
    store_relaxed(&object->isa, per_object_class->superclass);
  objc_disposeClassPair(per_object_class);
}

FAST_PATH void destruct(id object) {
  run_destructors(object, isa_of(object));
  if (unlikely(!heap_contains(object) ||
               load_relaxed(&slot_of(object)->word) & WORD_HAS_SIDE_STATE))
    object_drop_side_state(object);
}

// An object may be destroyed with no last release. Weak references must not find it meanwhile.
static bool begin_destruction(id object) {
  if (likely(heap_contains(object))) {
    uint64_t word = load_relaxed(&slot_of(object)->word);
    if (unlikely(word & WORD_FREED))
      fatal("the object at %p is destroyed a second time", (void *)object);
    if (likely(word & WORD_DEALLOCATING))
      return true;
  }
  if (class_is_meta(isa_of(object))) {
    report("the class %s cannot be destroyed like an instance; use objc_disposeClassPair",
           isa_of(object)->name);
    return false;
  }
  object_mark_deallocating(object);
  return true;
}

void *objc_destructInstance(id object) {
  if (is_pointer(object) && begin_destruction(object))
    destruct(object);
  return object;
}

FAST_PATH void dispose(id object) {
  destruct(object);
  storage_free(object);
}

void object_destroy(id object, Class cls) { destroy_and_free(object, cls); }

static SLOW_PATH id dispose_any(id object) {
  if (is_pointer(object) && begin_destruction(object))
    dispose(object);
  return nil;
}

id object_dispose(id object) { return dispose_or(object_destroy, dispose_any, object); }
void _objc_rootDealloc(id object) { dispose_or(object_destroy, dispose_any, object); }

void object_deallocate(id object) {
  if (class_customizes(isa_of(object), CUSTOM_DEALLOC))
    SEND(void, object, dealloc);
  else
    dispose(object);
}
