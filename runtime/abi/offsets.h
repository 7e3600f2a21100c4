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
#define SITE_SELECTOR_OFFSET 0
#define THREAD_SITE_PATIENCE_OFFSET 20

// Code that the plugin inlined refers to the runtime through these names alone. Raise the number
// with any change to abi/ or fast/, and the dynamic linker refuses a runtime that does not match.
#define VERSIONED(name) objcfast_layout_v1_##name
