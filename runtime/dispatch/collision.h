// What happens when a selector is not in its home slot, the only one that inlined code looks at.
//
// Keeping all selectors apart would take tables many times as large. So each such lookup adds to a
// thread's `collision_sum`, and is studied when that overflows. Only selectors that are often sent
// are thus likely to be given a home.
#pragma once

#include "abi/metadata.h"

extern HIDDEN thread_local uint32_t collision_sum;

void collision_study(Class cls, SEL selector);

/// The messengers do the same in assembly.
FAST_PATH void collision_note(Class cls, SEL selector) {
  if (unlikely(__builtin_add_overflow(collision_sum, COLLISION_STEP, &collision_sum)))
    collision_study(cls, selector);
}
