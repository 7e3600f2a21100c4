// Where the fast paths leave. These are the only upward references in the runtime, and with the
// public API the only functions that inlined code calls.
#pragma once

#include "abi/site.h"
#include "abi/thread.h"

#include <objc/message.h>
#include <objc/objc-arc.h>

// A rare call that keeps its caller's registers lets the caller do without a frame. On AArch64 the
// lazy binder would change them on the way.
#ifdef __x86_64__
#define KEEPS_REGISTERS __attribute__((preserve_most))
#else
#define KEEPS_REGISTERS
#endif

/// For any object but nil. They may be entered with `counting` still set. `word` is what was read
/// since it was set, or WORD_NOT_READ.
#define retain_slow ENTRY(retain_slow)
#define release_slow ENTRY(release_slow)
EXPORTED KEEPS_REGISTERS id retain_slow(id object, uint64_t word);
EXPORTED void release_slow(id object, uint64_t word);

/// Retains and returns the value of an atomic property's ivar.
#define load_atomic ENTRY(load_atomic)
EXPORTED id load_atomic(id *location);

extern EXPORTED const char LAYOUT_SYMBOL;

/// By tag, an object of the class that tagged pointers have. For nil, and for a tag with no class,
/// its isa is `absent_class`, which fails every guard and has nothing cached.
#define stand_ins ENTRY(stand_ins)
extern EXPORTED struct objc_object stand_ins[TAG_MASK + 1];

/// Plain sends of -init, -class, -self and -isKindOfClass:.
#define init_slow ENTRY(init_slow)
#define class_slow ENTRY(class_slow)
#define self_slow ENTRY(self_slow)
#define is_kind_of_class_slow ENTRY(is_kind_of_class_slow)
EXPORTED id init_slow(id object);
EXPORTED Class class_slow(id object);
EXPORTED id self_slow(id object);
EXPORTED BOOL is_kind_of_class_slow(id object, Class cls);

/// Sends the site's selector, and now and then teaches the site the receiver's class. They are
/// called like objc_msgSend, with the site in place of the selector.
#define site_send ENTRY(site_send)
#define site_send_stret ENTRY(site_send_stret)
EXPORTED void site_send(void);
EXPORTED void site_send_stret(void);

/// objc_msg_lookup_super for a site.
#define site_lookup_super ENTRY(site_lookup_super)
EXPORTED IMP site_lookup_super(id receiver, Class start, struct site *site);
