// The offsets that assembly uses. The headers that define the structures assert them.
#pragma once

#define TAG_MASK 7

#define CLASS_CACHE_OFFSET 64
#define CACHE_MASK_OFFSET 0
#define CACHE_SLOTS_OFFSET 32
#define SLOT_SIZE 16
#define SLOT_IMP_OFFSET 8
#define SUPER_CLASS_OFFSET 8
#define METHOD_SELECTOR_OFFSET 8
#define SITE_SELECTOR_OFFSET 24
#define THREAD_MISSES_OFFSET 20

/// See dispatch/collision.h. The sum overflows once in about 1,000 steps, and at no fixed period.
#define COLLISION_STEP 0x419367

/// The symbol of something in abi/, which only the plugin's code and the runtime refer to.
#define ENTRY(name) objcfast_##name

/// The plugin's code requires this symbol, whose name is the linker's message when it is missing.
/// Raise the number with any change to what that code expects of abi/ or fast/.
#define LAYOUT_SYMBOL                                                                              \
  objcfast_code_was_inlined_for_layout_4_but_this_runtime_has_another__recompile_it
