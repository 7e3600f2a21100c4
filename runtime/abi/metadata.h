// What Clang emits for gnustep-2.x, and what the runtime keeps in the words that Clang leaves free.
#pragma once

#include "abi/custom.h"
#include "abi/offsets.h"
#include "base/compiler.h"

#include <objc/runtime.h>

/// Clang stores the name's text in `key`; loading replaces it with the interned name. Records with
/// one key are one selector, whatever their types.
struct objc_selector {
  struct selector_name *key;
  const char *types;
};

struct objc_method {
  IMP imp;
  SEL selector;
  const char *types;
};

struct method_list {
  struct method_list *next;
  int count;
  int capacity; ///< Padding to Clang. Non-zero in lists that the runtime allocated.
  size_t stride;
  struct objc_method methods[];
};

enum ivar_ownership { IVAR_UNMANAGED, IVAR_STRONG, IVAR_WEAK, IVAR_UNRETAINED };
enum { IVAR_OWNERSHIP_MASK = 3, IVAR_ALIGNMENT_SHIFT = 3, IVAR_ALIGNMENT_MASK = 63 };

struct objc_ivar {
  const char *name;
  const char *type;
  int *offset;
  uint32_t size;
  uint32_t flags;
};

struct ivar_list {
  int count;
  size_t stride;
  struct objc_ivar ivars[];
};

struct objc_property {
  const char *name;
  const char *attributes;
  const char *type;
  SEL getter, setter;
};

struct property_list {
  int count;
  int stride;
  struct property_list *next;
  struct objc_property properties[];
};

struct protocol_list {
  struct protocol_list *next;
  size_t count;
  struct objc_protocol *protocols[];
};

struct protocol_method_list {
  int count;
  int stride;
  struct protocol_method {
    SEL selector;
    const char *types;
  } methods[];
};

struct objc_protocol {
  Class isa;
  const char *name;
  struct protocol_list *protocols;
  union {
    struct protocol_method_list *methods[2][2]; ///< [is optional][is for the class]
    struct { // In a copy for which another stands. See reflection/protocol.h.
      struct objc_protocol *itself, *representative;
    };
  };
  struct property_list *properties[2][2]; ///< [is for the class][is optional]
};

struct objc_category {
  const char *name;
  const char *class_name;
  struct method_list *instance_methods, *class_methods;
  struct protocol_list *protocols;
  struct property_list *properties, *class_properties;
};

enum class_info {
  CLASS_META = 1 << 0,
  CLASS_LOADED = 1 << 1,       ///< Its image has been seen, but perhaps not its superclass's.
  CLASS_LINKED = 1 << 2,       ///< It is in the class tree and its ivars have their offsets.
  CLASS_DYNAMIC = 1 << 3,      ///< Made by objc_allocateClassPair.
  CLASS_REGISTERED = 1 << 4,   ///< Its layout is final.
  CLASS_INITIALIZING = 1 << 5, ///< +initialize has begun.
  CLASS_AWAITING_SUPERCLASS = 1 << 6, ///< +initialize has returned before the superclass's has.
  CLASS_HAS_CONSTRUCTORS = 1 << 7,    ///< It or a superclass has .cxx_construct.
  CLASS_INITIALIZED = 1 << 8,         ///< Direct methods read this bit.
  CLASS_STATIC_INSTANCES = 1 << 9,    ///< Instances that the runtime did not allocate never die.
  CLASS_RUNTIME_COUNTED = 1 << 10, ///< Overrides of retain and release are ignored, as for blocks.
  CLASS_ALLOCATED_OUTSIDE = 1 << 11,   ///< The runtime has put an instance outside the heap.
  CLASS_HAD_OWNED_INSTANCES = 1 << 12, ///< See model/overrides.h.
  CLASS_PER_OBJECT = 1 << 13, ///< Holds one object's own methods; object_getClass skips it.
  CLASS_HAS_ALIASES = 1 << 14,
  CLASS_BUILTIN = 1 << 15, ///< Defined by the runtime itself.
  CLASS_ZOMBIE = 1 << 16,  ///< Its instances have been freed. It bears their former class's name.
  CLASS_NONE = 1 << 17,    ///< The isa of a stand-in for what has no class.
  CLASS_NEEDS_ONLY_SLOT = 1 << 18,  ///< try_create does all that a new instance needs.
  CLASS_RETIRED = 1 << 19,          ///< Disposed of, and kept only for its subclasses.
  CLASS_VETS_WEAK_STORES = 1 << 20, ///< Its -allowsWeakReference is or was custom.
  CLASS_LENT = 1 << 21,   ///< Metaclass: it has been the isa of a class other than its own.
  CLASS_IN_USE = 1 << 22, ///< See model/class.h.
  CLASS_NAMED = 1 << 23,  ///< Its name finds it.
};

struct destructor {
  IMP imp;
  struct destructor *next;
};

/// Classes and metaclasses. What fast paths need to know of a receiver is in the receiver's isa, so
/// facts about allocation are in the metaclass.
struct objc_class {
  Class isa;
  Class superclass;
  const char *name;
  int version;
  uint16_t inline_slot_size; ///< Metaclass: the bin that allocation may pop at once. Otherwise 0.
  union {
    uint16_t fast_instance_size; ///< Metaclass: instanceSize with no extra bytes, or 0.
    uint16_t alignment_log2;     ///< Class: of its instances.
  };
  uint32_t info;       ///< enum class_info
  uint16_t custom;     ///< enum custom_method: what must be sent. All, until initialised.
  uint16_t overridden; ///< What `custom` is once the class is initialised.
  long instance_size;
  struct ivar_list *ivars;
  struct method_list *methods;
  struct method_cache *cache;
  uint64_t site_code; ///< See abi/site.h.
  union {
    struct { // In a class.
      Class first_subclass, next_sibling, previous_sibling;
    };
    struct { // In a metaclass.
      Class instance_class;
      struct destructor own_destructor;
    };
  };
  struct protocol_list *protocols;
  union {
    struct destructor *destructors; ///< Class: every .cxx_destruct, its own first.
    void *initializing_thread;      ///< Metaclass.
  };
  struct class_extras *extras;
  struct property_list *properties;
};

static_assert(sizeof(struct objc_class) == 136, "Clang's class layout");
static_assert(offsetof(struct objc_class, info) == 32, "Clang's class layout");
static_assert(offsetof(struct objc_class, protocols) == 104, "Clang's class layout");
static_assert(offsetof(struct objc_class, cache) == CLASS_CACHE_OFFSET, "assembly");
static_assert(offsetof(struct objc_method, selector) == METHOD_SELECTOR_OFFSET, "assembly");
static_assert(sizeof(struct objc_protocol) == 88, "Clang's protocol layout");

struct method_cache {
  uintptr_t mask; ///< Of byte offsets into `slots`.
  size_t used;
  struct method_cache *outgrown;
  size_t unused; ///< Keeps the slots 16-aligned.
  struct cache_slot {
    uintptr_t key; ///< A selector's key, plus one if the class has no such method; 0 if empty.
    IMP imp;
  } slots[];
};

static_assert(offsetof(struct method_cache, slots) == CACHE_SLOTS_OFFSET, "assembly");
static_assert(sizeof(struct cache_slot) == SLOT_SIZE, "assembly");

FAST_PATH bool class_has(Class cls, uint32_t info) { return load_acquire(&cls->info) & info; }
FAST_PATH size_t instance_alignment(Class cls) { return (size_t)1 << cls->alignment_log2; }
FAST_PATH bool class_is_meta(Class cls) { return class_has(cls, CLASS_META); }

FAST_PATH size_t alignedInstanceSize(Class cls) {
  return align_up((size_t)cls->instance_size, sizeof(void *));
}

/// Whether any of the methods must really be sent to an object whose isa is `cls`.
FAST_PATH bool class_customizes(Class cls, unsigned methods) {
  return load_acquire(&cls->custom) & methods;
}
