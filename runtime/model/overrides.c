#include "model/overrides.h"

#include "base/memory.h"
#include "base/options.h"
#include "base/report.h"
#include "heap/heap.h"
#include "heap/owner.h"
#include "model/class.h"
#include "model/layout.h"
#include "model/method.h"
#include "model/selector.h"
#include "model/site.h"

enum {
  CUSTOM_METHOD_COUNT = WATCHED_respondsToSelector + 1,
  TRUSTED_METHOD_COUNT = WATCHED_allowsWeakReference + 1,
  CLASS_SIDE_ONLY = CUSTOM_AWZ | CUSTOM_NEW,
  VOUCHED_BY_ALLOC_MARKER = CUSTOM_AWZ | CUSTOM_INIT,
  VOUCHED_BY_ROOT_MARKER = (CUSTOM_EVERYTHING & ~(VOUCHED_BY_ALLOC_MARKER | CUSTOM_RR)) |
                           1 << WATCHED_allowsWeakReference,
  COUNTING_AND_DEALLOC = CUSTOM_RR | CUSTOM_DEALLOC,
};

static_assert(CUSTOM_EVERYTHING == (1 << CUSTOM_METHOD_COUNT) - 1, "one bit for each selector");

/// A class's own watched methods.
struct watched_methods {
  Method methods[WATCHED_rootMethods + 1];
};

/// A real object must go through it, but it does nothing that shows for one that never was.
static IMP foundation_dealloc;

static struct watched_methods find_watched_methods(Class cls) {
  struct watched_methods found = {0};
  FOR_EACH_METHOD(method, cls->methods) {
    unsigned index = method->selector->key->watch_index - 1;
    if (index < COUNT_OF(found.methods) && !found.methods[index])
      found.methods[index] = method;
  }
  return found;
}

static void trust(Class cls, const struct watched_methods *own, unsigned vouched) {
  IMP *trusted = allocate_zeroed(TRUSTED_METHOD_COUNT, sizeof(IMP));
  for (unsigned index = 0; index < TRUSTED_METHOD_COUNT; index++)
    if (vouched >> index & 1 && own->methods[index])
      trusted[index] = own->methods[index]->imp;
  class_extras_locked(cls)->trusted = trusted;
}

static void trust_marked_methods(Class cls, const struct watched_methods *own,
                                 const struct watched_methods *meta) {
  unsigned vouched = (meta->methods[WATCHED_trivialAllocInit] ? VOUCHED_BY_ALLOC_MARKER : 0) |
                     (own->methods[WATCHED_compliantRetainRelease] ? CUSTOM_RR : 0) |
                     (own->methods[WATCHED_rootMethods] ? VOUCHED_BY_ROOT_MARKER : 0);
  if (!vouched)
    return;
  // GNUstep Base has no marker for these, but they are what Foundation specifies. Its
  // +isKindOfClass: is not, and its -respondsToSelector: may raise.
  bool is_foundation = vouched == (VOUCHED_BY_ALLOC_MARKER | CUSTOM_RR) &&
                       meta->methods[WATCHED_class] && is_named_as_foundation_root(cls);
  unsigned for_instances = vouched & ~CLASS_SIDE_ONLY;
  // Root classes differ over what a class is a member of.
  unsigned for_class = vouched & ~(CUSTOM_INIT | CUSTOM_DEALLOC | CUSTOM_IS_MEMBER_OF_CLASS);
  if (is_foundation) {
    for_instances |=
        CUSTOM_CLASS | CUSTOM_SELF | CUSTOM_IS_KIND_OF_CLASS | CUSTOM_IS_MEMBER_OF_CLASS;
    for_class |= CUSTOM_NEW | CUSTOM_CLASS | CUSTOM_SELF;
    if (own->methods[WATCHED_dealloc] && !foundation_makes_zombies())
      foundation_dealloc = own->methods[WATCHED_dealloc]->imp;
  }
  trust(cls, own, for_instances);
  trust(metaclass_of(cls), meta, for_class);
}

static unsigned inherited_overrides(Class cls) {
  if (!cls->superclass)
    return CUSTOM_EVERYTHING;
  // Classes are immortal whether or not their root class knows about counting.
  bool is_root_metaclass = class_is_meta(cls) && !class_is_meta(cls->superclass);
  return cls->superclass->overridden & (is_root_metaclass ? ~CUSTOM_RR : ~0);
}

static bool is_trusted(Class cls, const struct watched_methods *own, unsigned index) {
  const IMP *trusted = cls->extras ? cls->extras->trusted : NULL;
  return trusted && own->methods[index] && trusted[index] == own->methods[index]->imp;
}

static void update_overridden(Class cls, const struct watched_methods *own) {
  unsigned overridden = inherited_overrides(cls);
  // A root with this marker may leave counting wholly to the runtime, and define none of the three.
  if (!cls->superclass && own->methods[WATCHED_compliantRetainRelease])
    overridden &= ~CUSTOM_RR;
  for (unsigned index = 0; index < CUSTOM_METHOD_COUNT; index++) {
    if (!own->methods[index])
      continue;
    overridden |= 1U << index;
    if (is_trusted(cls, own, index))
      overridden &= ~(1U << index);
  }
  if (class_has(cls, CLASS_RUNTIME_COUNTED))
    overridden &= ~COUNTING_AND_DEALLOC;
  if (class_has(cls, CLASS_PER_OBJECT))
    overridden |= CUSTOM_CLASS;
  store_relaxed(&cls->overridden, (uint16_t)overridden);
}

// Such a flag only says that a search is worthwhile, so it need never be cleared.
static void note_if_implemented(Class cls, Method own, enum class_info flag) {
  if (own || (cls->superclass && class_has(cls->superclass, flag)))
    class_set_info(cls, flag);
}

static void update_weak_vetting(Class cls, const struct watched_methods *own) {
  bool is_standard = is_trusted(cls, own, WATCHED_allowsWeakReference);
  note_if_implemented(cls, is_standard ? NULL : own->methods[WATCHED_allowsWeakReference],
                      CLASS_VETS_WEAK_STORES);
}

static void update_constructor(Class cls, Method own) {
  if (own)
    store_relaxed(&class_extras_locked(cls)->constructor, own->imp);
  note_if_implemented(cls, own, CLASS_HAS_CONSTRUCTORS);
}

static void update_destructors(Class cls, Method own) {
  struct destructor *chain = cls->superclass ? cls->superclass->destructors : NULL;
  if (own) {
    struct destructor *first = &metaclass_of(cls)->own_destructor;
    store_relaxed(&first->imp, own->imp);
    store_release(&first->next, chain);
    chain = first;
  }
  store_release(&cls->destructors, chain);
}

static void explain(Class cls, unsigned methods, const char *loss) {
  SEL selector = &watched_selectors[__builtin_ctz(methods)].untyped;
  Class owner = class_find_method_locked(cls, selector).owner;
  char sign = class_is_meta(cls) ? '+' : '-';
  if (owner)
    report("%s: %s, because %c[%s %s] is not the root class's own", loss, cls->name, sign,
           owner->name, selector_text(selector));
  else
    report("%s: %s, because it has no %c%s", loss, cls->name, sign, selector_text(selector));
}

static void publish_custom(Class cls, bool is_initialized) {
  unsigned custom = is_initialized ? cls->overridden : CUSTOM_EVERYTHING;
  if (class_has(cls, CLASS_RUNTIME_COUNTED))
    custom &= ~COUNTING_AND_DEALLOC;
  else if (OPTION_COVERS(trace_send, cls->name))
    custom = CUSTOM_EVERYTHING;
  store_release(&cls->custom, (uint16_t)custom);
}

static bool needs_only_slot(Class cls) {
#ifdef __OPTIMIZE__
  return !(cls->custom & CUSTOM_RR) && class_has(cls, CLASS_HAD_OWNED_INSTANCES) &&
         !class_has(cls, CLASS_HAS_CONSTRUCTORS) && !OPTION_COVERS(trace_alloc, cls->name);
#else // A debug build always takes the long way, so that breakpoints on it hit.
  (void)cls;
  return false;
#endif
}

void class_publish_fast_paths_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  Class meta = metaclass_of(cls);
  bool is_initialized = class_has(cls, CLASS_INITIALIZED);
  publish_custom(meta, is_initialized);
  publish_custom(cls, is_initialized);
  if (!is_initialized || !class_has(cls, CLASS_REGISTERED))
    return;
  size_t size = class_slot_size(cls, 0);
  // A metaclass that serves two classes can tell the size of neither's instances.
  bool has_known_size = size <= LARGEST_SLOT && !class_has(meta, CLASS_LENT);
  store_relaxed(&meta->fast_instance_size, has_known_size ? (uint16_t)size : 0);
  if (needs_only_slot(cls))
    class_set_info(cls, CLASS_NEEDS_ONLY_SLOT);
  else if (class_has(cls, CLASS_NEEDS_ONLY_SLOT))
    __atomic_fetch_and(&cls->info, ~CLASS_NEEDS_ONLY_SLOT, __ATOMIC_RELEASE);
  // A root's metaclass is the isa of every metaclass as well, and those must not be allocated.
  bool may_allocate_inline = cls->superclass && class_has(cls, CLASS_NEEDS_ONLY_SLOT) &&
                             has_known_size && size <= LARGEST_INLINE_SLOT &&
                             !(meta->custom & CUSTOM_AWZ);
  if (meta->inline_slot_size && !may_allocate_inline)
    sites_reset_locked(SELECTOR(alloc));
  store_release(&meta->inline_slot_size, may_allocate_inline ? (uint16_t)size : 0);
}

bool class_admit_first_owner(Class cls) {
  // Counting by an owner sends nothing, so it could neither start +initialize nor be traced.
  if (!class_has(cls, CLASS_INITIALIZING | CLASS_RUNTIME_COUNTED) ||
      OPTION_COVERS(trace_send, cls->name))
    return false;
  SCOPED_LOCK(&class_lock);
  if (cls->overridden & CUSTOM_RR)
    return false;
  class_set_info(cls, CLASS_HAD_OWNED_INSTANCES);
  class_publish_fast_paths_locked(cls);
  return true;
}

void class_update_fast_paths_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  Class metaclass = metaclass_of(cls);
  bool is_new = !class_has(cls, CLASS_LINKED);
  unsigned had_rr = is_new ? 0 : cls->overridden & CUSTOM_RR;
  unsigned had_awz = is_new ? 0 : metaclass->overridden & CUSTOM_AWZ;
  struct watched_methods own = find_watched_methods(cls), meta = find_watched_methods(metaclass);
  if (is_new)
    trust_marked_methods(cls, &own, &meta);
  update_overridden(cls, &own);
  update_overridden(metaclass, &meta);
  update_weak_vetting(cls, &own);
  update_constructor(cls, own.methods[WATCHED_cxx_construct]);
  update_destructors(cls, own.methods[WATCHED_cxx_destruct]);
  class_publish_fast_paths_locked(cls);
  if (class_has(cls, CLASS_HAD_OWNED_INSTANCES))
    sites_reset_locked(SELECTOR(dealloc));
  // Owners count without looking at the class, so no word may have one from here on.
  if (!had_rr && cls->overridden & CUSTOM_RR && class_has(cls, CLASS_HAD_OWNED_INSTANCES))
    owners_disable();

  if (class_has(cls, CLASS_BUILTIN))
    return;
  if (OPTION_COVERS(print_custom_awz, cls->name) && !had_awz && metaclass->overridden & CUSTOM_AWZ)
    explain(metaclass, metaclass->overridden & CUSTOM_AWZ, "custom AWZ");
  if (OPTION_COVERS(print_custom_rr, cls->name) && !had_rr && cls->overridden & CUSTOM_RR)
    explain(cls, cls->overridden & CUSTOM_RR, "custom RR");
}

// Says whether either half of the class now overrides other methods than before.
static bool update_and_compare(Class cls) {
  unsigned for_instances = cls->overridden, for_class = metaclass_of(cls)->overridden;
  class_update_fast_paths_locked(cls);
  return for_instances != cls->overridden || for_class != metaclass_of(cls)->overridden;
}

void class_update_fast_paths_below_locked(Class changed, SEL selector) {
  ASSERT_LOCKED(&class_lock);
  unsigned index = selector ? selector->key->watch_index - 1 : WATCHED_rootMethods;
  if (index < CUSTOM_METHOD_COUNT) {
    if (update_and_compare(class_of_pair(changed)))
      FOR_EACH_USED_CLASS_BELOW(cls, changed) { class_update_fast_paths_locked(cls); }
  } else if (index <= WATCHED_rootMethods) {
    // Destructors and the like serve instances of a class that has never had a message too.
    FOR_EACH_CLASS_BELOW(cls, changed) { class_update_fast_paths_locked(cls); }
  }
}

bool class_has_plain_dealloc_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (!class_has(cls, CLASS_HAD_OWNED_INSTANCES) || class_customizes(cls, CUSTOM_RR))
    return false;
  Method dealloc = class_search_locked(cls, SELECTOR(dealloc)).method;
  return !class_customizes(cls, CUSTOM_DEALLOC) || (dealloc && dealloc->imp == foundation_dealloc);
}

Class class_exchange_isa(Class cls, Class metaclass) {
  SCOPED_LOCK(&class_lock);
  store_relaxed(&class_extras_locked(cls)->own_metaclass, metaclass_of(cls));
  if (metaclass != metaclass_of(cls)) {
    class_set_info(metaclass, CLASS_LENT);
    class_publish_fast_paths_locked(metaclass->instance_class);
  }
  // A site that names the class has no isa to test.
  sites_reset_all_locked();
  return __atomic_exchange_n(&cls->isa, metaclass, __ATOMIC_ACQ_REL);
}
