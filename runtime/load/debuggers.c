// What tools/objcfast_debug.py needs to know of the runtime. Debuggers read it from memory, so they
// need no debug information, and always agree with the library that is running.
#include "dispatch/lookup.h"
#include "fast/count.h"
#include "object/side_table.h"

#include <objc/objc-arc.h>
#include <stdlib.h>
#include <string.h>

// `po` calls these three.

static id ask(id receiver, const char *name) {
  SEL selector = sel_registerName(name);
  if (!class_respondsToSelector(object_getClass(receiver), selector))
    return nil;
  return ((id(*)(id, SEL))objc_msgSend)(receiver, selector);
}

static uintptr_t returns_object(id receiver, const char *name) {
  Method method = class_getInstanceMethod(object_getClass(receiver), sel_registerName(name));
  const char *types = method ? method_getTypeEncoding(method) : NULL;
  return types && (types[0] == _C_ID || types[0] == _C_CLASS);
}

/// The text lasts until the next call. It is null if the object has no description.
static const char *describe(id object) {
  static char *latest;
  void *pool = objc_autoreleasePoolPush();
  id description = ask(object, "debugDescription") ?: ask(object, "description");
  const char *text = (const char *)ask(description, "UTF8String");
  free(latest);
  latest = text ? strdup(text) : NULL;
  objc_autoreleasePoolPop(pool);
  return latest;
}

#define VALUE(name) {#name, (uintptr_t)(name)}
#define ADDRESS(name) {#name, (uintptr_t)&(name)}
#define SIZE(type) {"sizeof " #type, sizeof(struct type)}
#define OFFSET(type, field) {#type "." #field, offsetof(struct type, field)}

EXPORTED __attribute__((retain, used)) const struct {
  const char *name;
  uintptr_t value;
} objcfast_debug_table[] = {
    VALUE(ask),
    VALUE(returns_object),
    VALUE(describe),
    VALUE(TAG_MASK),
    VALUE(WEAK_MASK),
    VALUE(WORD_ONE),
    VALUE(WORD_DEALLOCATING),
    VALUE(WORD_FREED),
    VALUE(SLOT_GRANULE),
    VALUE(STRIPE_BITS),
    VALUE(CLASS_META),
    VALUE(CLASS_NONE),
    VALUE(CLASS_STATIC_INSTANCES),
    VALUE(CLASS_ZOMBIE),
    ADDRESS(stand_ins),
    ADDRESS(heap_range.start),
    ADDRESS(heap_range.granules),
    ADDRESS(stripes),
    SIZE(stripe),
    OFFSET(stripe, bucket_mask),
    OFFSET(stripe, buckets),
    OFFSET(side_record, word),
    OFFSET(side_record, disguised_address),
    OFFSET(side_record, next),
    OFFSET(objc_class, superclass),
    OFFSET(objc_class, name),
    OFFSET(objc_class, info),
    OFFSET(objc_class, ivars),
    OFFSET(objc_class, methods),
    OFFSET(ivar_list, count),
    OFFSET(ivar_list, ivars),
    SIZE(objc_ivar),
    OFFSET(objc_ivar, name),
    OFFSET(objc_ivar, type),
    OFFSET(objc_ivar, offset),
    OFFSET(objc_ivar, size),
    OFFSET(method_list, next),
    OFFSET(method_list, count),
    OFFSET(method_list, methods),
    SIZE(objc_method),
    OFFSET(objc_method, imp),
    OFFSET(objc_method, selector),
    OFFSET(objc_selector, key),
    OFFSET(selector_name, text),
    {NULL, 0},
};
