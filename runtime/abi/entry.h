// Where the fast paths leave. With the public API, these are all that inlined code calls.
#pragma once

#include "abi/site.h"
#include "abi/thread.h"

#include <objc/message.h>
#include <objc/objc-arc.h>

/// For any object but nil. They may be entered with `counting` still set. `word` is what was read
/// since it was set, or WORD_NOT_READ. The last is for the thread's only reference to an object.
#define retain_slow ENTRY(retain_slow)
#define release_unless_sole ENTRY(release_unless_sole)
#define release_sole_of_custom_class ENTRY(release_sole_of_custom_class)
EXPORTED id retain_slow(id object, uint64_t word);
EXPORTED void release_unless_sole(id object, uint64_t word);
EXPORTED void release_sole_of_custom_class(id object, uint64_t word);

/// The library's own copy of release_rest.
HIDDEN void release_slow(id object, uint64_t word);

/// Clears weak references and releases associated values.
#define object_drop_side_state ENTRY(drop_side_state)
EXPORTED void object_drop_side_state(id object);

/// For when heap_free has put one slot too many into the bin at this offset.
#define bin_overflowed ENTRY(bin_overflowed)
EXPORTED void bin_overflowed(size_t offset);

/// For when the bin is empty. Returns zeroed ivars with one reference and no isa, or aborts.
#define create_slow ENTRY(create_slow)
EXPORTED id create_slow(Class cls);

#define destructor_selector ENTRY(destructor_selector)
extern EXPORTED struct objc_selector *const destructor_selector;

enum { LENDING_SPAN = 256 * 1024, LENDING_COUNTS = 64 };

/// How often the heap has lent slots in each span of addresses. Spans that are far apart share a
/// count. While it stays the same, no memory there is cut into slots of another size.
#define lendings ENTRY(lendings)
extern EXPORTED struct lending_count {
  alignas(64) uint64_t count;
} lendings[LENDING_COUNTS];

FAST_PATH uint64_t *lendings_around(const void *address) {
  return &lendings[(uintptr_t)address / LENDING_SPAN % LENDING_COUNTS].count;
}

/// Retains and returns the value of an atomic property's ivar.
#define load_atomic ENTRY(load_atomic)
EXPORTED id load_atomic(id *location);

extern EXPORTED const char LAYOUT_SYMBOL;

/// By tag, an object of the class that tagged pointers have. For nil, and for a tag with no class,
/// its isa is `absent_class`, which fails every guard and has nothing cached.
#define stand_ins ENTRY(stand_ins)
extern EXPORTED struct objc_object stand_ins[TAG_MASK + 1];

/// Plain sends of -init, -class, -self and -isKindOfClass:.
#define init_slow ENTRY(init_slow)
#define class_slow ENTRY(class_slow)
#define self_slow ENTRY(self_slow)
#define is_kind_of_class_slow ENTRY(is_kind_of_class_slow)
EXPORTED id init_slow(id object);
EXPORTED Class class_slow(id object);
EXPORTED id self_slow(id object);
EXPORTED BOOL is_kind_of_class_slow(id object, Class cls);

/// Sends the site's selector, and now and then teaches the site the receiver's class. They are
/// called like objc_msgSend, with the site in place of the selector.
#define site_send ENTRY(site_send)
#define site_send_stret ENTRY(site_send_stret)
EXPORTED void site_send(void);
EXPORTED void site_send_stret(void);

static_assert(sizeof(struct site) + offsetof(struct expectation, selector) == SITE_SELECTOR_OFFSET,
              "assembly");

/// For profiles: the method that the send is about to reach if it is cached, or else null.
#define profiled_method ENTRY(profiled_method)
EXPORTED IMP profiled_method(id receiver, SEL selector, IMP for_nil);

/// Tries to teach the site a class that it has not accepted; Nil for a site with no receiver.
#define site_study ENTRY(site_study)
EXPORTED void site_study(struct site *site, Class cls);

/// The same for the first that will have it, of a list that ends in null.
#define site_study_guesses ENTRY(site_study_guesses)
EXPORTED void site_study_guesses(struct site *const *sites, Class cls);
