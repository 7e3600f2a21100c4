// Sites and method notes: what the plugin emits so that one test tells whether sends would reach
// the code that it inlined. The plugin includes this file too, and checks its own layouts against
// it.
//
// Related classes form a group. A class's `site_code` has its own member bit, and the complement of
// its group's code; all group codes have equally many bits set. A site's `rejected` has a group's
// code, and the member bits of the classes that it has not accepted. So the two have no bit in
// common exactly when the class is in that group and has been accepted. With 3 bits for each part:
//
//                  group member
//     class A       100   001     in group 011
//     class B       100   010     in group 011
//     class C       010   001     in group 101
//     rejected      011   110     accepts A; B shares a member bit with it, and C a group bit
//
// Invariant: a site accepts a class only while all its expectations hold for that class. Any change
//   to a method whose name it mentions empties the site, which then learns again.
// Invariant: an offset that a guard vouches for is written once. A table is replaced only by a
//   longer copy, and never freed.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SITE_MEMBER_BITS = 44 }; ///< The low bits of a code; the group's are above them.

/// Fails every guard; as `rejected`, accepts no class.
#define SITE_NO_CODE (~UINT64_C(0))

/// What the caller of a method's direct entry passes in place of _cmd.
enum request {
  REQUEST_RETAINED_RESULT = 1, ///< Return the result retained instead of autoreleased.
  /// Shifted by an argument's place after _cmd: the caller keeps that argument alive.
  REQUEST_HELD_ARGUMENT = 2,
  MOST_HELD_ARGUMENTS = 7,
};

/// A plain accessor is one of the types, and any of the flags.
enum accessor {
  ACCESSOR_POINTER = 1,
  ACCESSOR_BOOL,
  ACCESSOR_INT8,
  ACCESSOR_INT16,
  ACCESSOR_INT32,
  ACCESSOR_INT64,
  ACCESSOR_FLOAT,
  ACCESSOR_DOUBLE,

  ACCESSOR_SETS = 1 << 4,
  ACCESSOR_COUNTS = 1 << 5, ///< A strong setter, or a getter that retains and autoreleases.
  ACCESSOR_ATOMIC = 1 << 6,
};

enum expectation_kind {
  EXPECT_METHOD,       ///< The selector finds the IMP in `value`.
  EXPECT_ACCESSOR,     ///< It finds an accessor that `value` can stand in for. See `offset`.
  EXPECT_DIRECT_ENTRY, ///< It finds a method that takes the request in `value`. See `entries`.
  EXPECT_QUERY_ENTRY,  ///< It finds a method with a query entry whose signature is `value`.
  EXPECT_PLAIN_ALLOC,  ///< A new instance is a zeroed slot, whose size is `value` unless that is 0.
  EXPECT_ROOT_INIT,    ///< -init is the root class's own, which returns self.
  EXPECT_ROOT_NEW,     ///< +new is the root class's own.
  EXPECT_INSTANCE_SIZE, ///< It is `value`, which tells where each of the class's own ivars is.
  /// The last release does nothing but run the destructors in the list at `value`, and free.
  EXPECT_PLAIN_DEALLOC,
};

struct expectation {
  const struct objc_selector *selector; ///< For the first four kinds.
  /// The variable that holds the class that this is about; null for the guard's receiver.
  struct objc_class *const *subject;
  uintptr_t value;
  union {
    int *offset;    ///< Where the ivar's offset is to be stored. It is 0 until then.
    void **entries; ///< By member bit.
  };
  struct expectation *next; ///< Among those of this selector whose site has accepted a class.
  uint8_t kind;             ///< enum expectation_kind
  uint8_t is_for_instances; ///< The subject is a class, and this is about its instances.
  uint8_t is_listed;
  uint8_t entry_count;
  uint32_t index; ///< In its site.
};

struct site {
  uint64_t rejected; ///< SITE_NO_CODE at first. With no receiver to test, 0 once the site holds.
  struct site *next; ///< Among the sites that have ever accepted a class.
  uint32_t is_listed;
  uint32_t expectation_count;
};

/// They follow the site.
static inline struct expectation *expectations_of(const struct site *site) {
  return (struct expectation *)(site + 1);
}

/// Addresses are kept as distances from the first note, so that loading has nothing to relocate.
struct method_note {
  ptrdiff_t imp;
  ptrdiff_t direct_entry;   ///< 0 if the method has none.
  ptrdiff_t query_entry;    ///< The same. It only reads, and returns no answer where it cannot.
  ptrdiff_t ivar;           ///< To a pointer to an accessor's ivar offset.
  uint16_t accessor;        ///< enum accessor; 0 for any other method.
  uint16_t retains_results; ///< Whether its direct entry honours REQUEST_RETAINED_RESULT.
  uint32_t query_signature;
};

/// What the plugin has found out about some methods. It chains this behind their method list, where
/// it poses as an empty list of stride 0.
struct method_notes {
  struct method_list *next;
  size_t method_count;
  size_t stride;
  size_t count;
  struct method_note notes[];
};
