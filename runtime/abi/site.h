// Guarded send sites: what the plugin emits so that one test tells whether a send would reach the
// code that it inlined.
//
// Related classes form a group. A class's `site_code` has its own member bit, and the complement of
// its group's code; all group codes have equally many bits set. A case's `rejected` has a group's
// code, and the member bits of the classes that it has not accepted. So the two have no bit in
// common exactly when the class is in that group and has been accepted.
//
// Invariant: a case accepts a class only while the class is initialised and the selector resolves,
//   for that class, to what the case expects. Any change to a method of that name resets the site.
// Invariant: what a thread reads after a guard has held is never changed: a table is only replaced
//   by a longer copy, and each entry, like any other `value`, is written once.
#pragma once

#include "abi/metadata.h"
#include "abi/site_kinds.h"

enum { SITE_MEMBER_BITS = 44 }; ///< The low bits of a code; the group's are above them.

/// Fails every guard; as `rejected`, accepts no class.
#define SITE_NO_CODE (~UINT64_C(0))

struct site_target {
  IMP imp;
  SEL command; ///< Every request that the method honours; the selector if there is none.
};

struct site_case {
  uint64_t rejected; ///< All ones at first.
  uintptr_t value;   ///< What `kind` says; 0 until it is learnt.
  uint32_t kind;     ///< enum site_kind
  uint32_t target_count;
};

struct site {
  SEL selector;
  struct site *next; ///< Among the sites of this selector that have accepted a class.
  uint32_t is_listed;
  uint32_t case_count;
  struct site_case cases[];
};

_Static_assert(offsetof(struct site, selector) == SITE_SELECTOR_OFFSET, "assembly");

/// What the plugin has found out about some methods. It chains this behind their method list, where
/// it poses as an empty list of stride 0.
struct method_notes {
  struct method_list *next;
  int method_count;
  int capacity;
  size_t stride;
  size_t count;
  /// Addresses are kept as distances from `notes`, so that loading has nothing to relocate.
  struct method_note {
    ptrdiff_t imp;
    ptrdiff_t ivar;    ///< To a pointer to an accessor's ivar offset.
    uint32_t kind;     ///< An accessor's enum site_kind, or else SITE_ANY_METHOD.
    uint32_t requests; ///< enum request: those that it honours.
  } notes[];
};
