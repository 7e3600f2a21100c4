#include "model/site_group.h"

#include "model/class.h"
#include "model/site_memory.h"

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
  struct site_group *group =
      next_code >> GROUP_BITS ? NULL : site_memory_take_locked(sizeof *group);
  if (!group)
    return NULL;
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

// The group that a family is joining. One that has lost its place to another starts a new group.
static struct site_group **place_of_family(Class head) {
  enum { PLACE_BITS = 12 };
  static struct {
    const void *head;
    struct site_group *group;
  } places[1 << PLACE_BITS];
  auto place = &places[hash_address(head) >> (64 - PLACE_BITS)];
  if (place->head != head)
    place->group = NULL;
  place->head = head;
  return &place->group;
}

bool class_join_site_group_locked(Class cls) {
  ASSERT_LOCKED(&class_lock);
  if (cls->site_code != SITE_NO_CODE)
    return true;
  Class head = head_of_family(cls);
  struct site_group **group = place_of_family(head);
  if (!*group || (*group)->member_count == SITE_MEMBER_BITS)
    *group = group_for_family(head);
  if (!*group)
    return false;
  uint64_t member = UINT64_C(1) << (*group)->member_count++;
  store_relaxed(&cls->site_code, member | (uint64_t)~(*group)->code << SITE_MEMBER_BITS);
  return true;
}
