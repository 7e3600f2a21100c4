// What only the runtime's own headers, which are not Objective-C, tell of a method cache.
#include "fast/lookup.h"

bool is_in_home_slot(Class cls, SEL selector) { return method_in_home_slot(cls, selector, NULL); }
size_t cache_bytes(Class cls) { return cls->cache->mask + SLOT_SIZE; }
