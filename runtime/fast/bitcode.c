// The fast paths as the plugin inlines them. This file is compiled to bitcode, not into the
// library.
#include "fast/alloc.h"
#include "fast/count.h"
#include "fast/lookup.h"

#define OFFERED(name) objcfast_inline_##name

id OFFERED(objc_retain)(id object) { return retain_fast(object); }
