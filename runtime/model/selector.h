// Selectors: interned names, and the typed records that have been seen for each.
//
// Invariant: a name is never freed or moved. Names are handed out 48 bytes apart, so the names of
//   one class, which arrive together, fall into different slots of a method cache.
//   A name's identity is chosen once. It is the first untyped record that an image brings, so that
//   even code built without the plugin finds sel_registerName equal to @selector; or the name's
//   own record, if an identity is needed before that.
// Locking: an internal lock guards the table. `expectations` belongs to class_lock.
#pragma once

#include "model/foundation.h"

struct selector_name {
  struct objc_selector untyped; ///< First, so that a key is also a selector.
  const char *text;
  SEL identity; ///< The one record whose address stands for all of this name, or null as yet.
  struct expectation *expectations;
  uint32_t first_typed; ///< The number of its first record with types, or 0.
  uint32_t watch_index; ///< One more than its place among the watched selectors, or 0.
};

// The selectors that the runtime sends or looks for. The first thirteen are in the order of
// enum custom_method.
#define WATCHED_SELECTORS(X)                                                                       \
  X(alloc, "alloc")                                                                                \
  X(allocWithZone, "allocWithZone:")                                                               \
  X(new, "new")                                                                                    \
  X(init, "init")                                                                                  \
  X(dealloc, "dealloc")                                                                            \
  X(retain, "retain")                                                                              \
  X(release, "release")                                                                            \
  X(autorelease, "autorelease")                                                                    \
  X(class, "class")                                                                                \
  X(self, "self")                                                                                  \
  X(isKindOfClass, "isKindOfClass:")                                                               \
  X(isMemberOfClass, "isMemberOfClass:")                                                           \
  X(respondsToSelector, "respondsToSelector:")                                                     \
  X(cxx_construct, ".cxx_construct")                                                               \
  X(cxx_destruct, ".cxx_destruct")                                                                 \
  X(allowsWeakReference, "allowsWeakReference")                                                    \
  FOUNDATION_MARKERS(X)                                                                            \
  X(rootMethods, "_ObjcfastRootMethods")                                                           \
  X(load, "load")                                                                                  \
  X(initialize, "initialize")                                                                      \
  X(copy, "copy")                                                                                  \
  X(copyWithZone, "copyWithZone:")                                                                 \
  X(retainWeakReference, "retainWeakReference")                                                    \
  X(resolveInstanceMethod, "resolveInstanceMethod:")                                               \
  X(resolveClassMethod, "resolveClassMethod:")                                                     \
  X(forwardingTarget, "forwardingTargetForSelector:")                                              \
  X(doesNotRecognizeSelector, "doesNotRecognizeSelector:")

enum watched_selector {
#define ENUMERATE_SELECTOR(name, text) WATCHED_##name,
  WATCHED_SELECTORS(ENUMERATE_SELECTOR) WATCHED_COUNT
#undef ENUMERATE_SELECTOR
};

extern HIDDEN struct selector_name watched_selectors[WATCHED_COUNT];

#define SELECTOR(name) (&watched_selectors[WATCHED_##name].untyped)

void selectors_init(void);

/// Interns the names of an image's records in place, skipping null entries.
void selectors_load(struct objc_selector *begin, struct objc_selector *end);

/// Makes the record its name's identity, unless the name has one. Returns the identity.
SEL selector_propose_identity(SEL untyped);

static inline SEL selector_identity(struct selector_name *name) {
  SEL identity = load_acquire(&name->identity);
  return likely(identity) ? identity : selector_propose_identity(&name->untyped);
}

static inline const char *selector_text(SEL selector) { return selector->key->text; }
