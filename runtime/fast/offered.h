// What the functions that the plugin carries as bitcode have in common.
#pragma once

#include "fast/lookup.h"

#define OFFERED(name) objcfast_inline_##name

/// It stays a call, to the image's copy.
#define OUT_OF_LINE __attribute__((noinline))

/// A call that keeps its caller's registers lets the caller do without a frame. The unwinder does
/// not restore those, so it must not throw. It returns a word that means nothing, since that frees
/// a register for it to work in.
#define KEEPS_REGISTERS __attribute__((preserve_most)) uintptr_t
#define NOTHING __builtin_nondeterministic_value((uintptr_t)0)

/// is_pointer as two branches. LLVM would combine the tests, and keep the result in a register.
#define RETURN_UNLESS_POINTER(object, result)                                                      \
  do {                                                                                             \
    if (unlikely(!(object)))                                                                       \
      return result;                                                                               \
    __asm__ volatile("");                                                                          \
    if (unlikely(is_tagged(object)))                                                               \
      return result;                                                                               \
  } while (0)

/// For a class that the site has accepted.
FAST_PATH void *entry_for_class(const struct site *site, Class cls) {
  void **entries = load_acquire(&expectations_of(site)->entries);
  void *entry = load_racy(&entries[__builtin_ctzll(load_racy(&cls->site_code))]);
  __builtin_assume(entry);
  return entry;
}

/// Null if the site does not accept the receiver.
FAST_PATH void *entry_for_object(const struct site *site, id receiver) {
  RETURN_UNLESS_POINTER(receiver, NULL);
  Class cls = isa_of(receiver);
  return likely(site_accepts(site, cls)) ? entry_for_class(site, cls) : NULL;
}

KEEPS_REGISTERS OFFERED(study)(struct site *site, Class cls);

FAST_PATH bool is_study_due(void) { return unlikely(--this_thread.misses_until_study < 0); }

FAST_PATH void note_miss(struct site *site, Class cls) {
  if (is_study_due())
    OFFERED(study)(site, cls);
}
