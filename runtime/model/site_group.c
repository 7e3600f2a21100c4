#include "model/site_group.h"

#include "base/memory.h"
#include "base/vector.h"
#include "model/class.h"

enum {
  GROUP_BITS = 64 - SITE_MEMBER_BITS,
  // Small families share a group, since protocols bring them together, until it is this full. The
  // rest is room for their own members to come.
  MOST_SHARING_MEMBERS = 28,
  LARGEST_SHARING_FAMILY = SITE_MEMBER_BITS - MOST_SHARING_MEMBERS,
};

struct site_group {
  uint32_t code, member_count;
};

// The next larger number with as many bits set.
static uint32_t following_code(uint32_t code) {
  uint32_t carried = code + (code & -code);
  return carried | (code ^ carried) >> (__builtin_ctz(code) + 2);
}

static struct site_group *new_group(void) {
  static uint32_t next_code = (1 << GROUP_BITS / 2) - 1;
  static struct vector groups; // Keeps them reachable after their classes are disposed of.
  if (next_code >> GROUP_BITS)
    return NULL;
  struct site_group *group = allocate_zeroed(1, sizeof *group);
  vector_append(&groups, group);
  group->code = next_code;
  next_code = following_code(next_code);
  return group;
}

// Classes that share a superclass below the root are the ones most likely to meet at a site.
static Class head_of_family(Class cls) {
  Class head = class_of_pair(cls);
  while (head->superclass && head->superclass->superclass)
    head = head->superclass;
  return class_is_meta(cls) ? head->isa : head;
}

static bool is_large_family(Class head) {
  size_t size = 0;
  FOR_EACH_CLASS_BELOW(each, head) {
    if (++size > LARGEST_SHARING_FAMILY)
      return class_of_pair(head)->superclass;
  }
  return false;
}

static struct site_group *group_for_family(Class head) {
  static struct site_group *shared_by_side[2];
  if (is_large_family(head))
    return new_group();
  struct site_group **shared = &shared_by_side[class_is_meta(head)];
  if (!*shared || (*shared)->member_count >= MOST_SHARING_MEMBERS)
    *shared = new_group();
  return *shared;
}

bool class_join_site_group_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (cls->site_code != SITE_NO_CODE)
    return true;
  Class head = head_of_family(cls);
  struct site_group **group = &class_extras_locked(head)->site_group;
  if (!*group || (*group)->member_count == SITE_MEMBER_BITS)
    *group = group_for_family(head);
  if (!*group)
    return false;
  uint64_t member = UINT64_C(1) << (*group)->member_count++;
  store_relaxed(&cls->site_code, member | (uint64_t)~(*group)->code << SITE_MEMBER_BITS);
  return true;
}
