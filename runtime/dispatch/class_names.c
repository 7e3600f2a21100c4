// Finding a class by name, and the hooks that may supply one.
#include "base/report.h"
#include "base/text.h"
#include "dispatch/question.h"
#include "model/class.h"

#include <objc/hooks.h>
#include <string.h>

Class (*_objc_lookup_class)(const char *);

static BOOL no_class(const char *name, Class *cls) {
  (void)name;
  *cls = Nil;
  return NO;
}

static objc_hook_getClass class_hook = no_class;

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *outPrevious) {
  SCOPED_LOCK(&class_lock);
  *outPrevious = class_hook;
  store_release(&class_hook, hook);
}

static SLOW_PATH Class look_up_and_remember(const char *name, Class *recent) {
  SCOPED_LOCK(&class_lock);
  Class cls = map_get(&classes_by_name, name);
  if (cls && class_has(cls, CLASS_NAMED) && !class_has(cls, CLASS_DYNAMIC))
    store_release(recent, cls);
  return cls;
}

// A compiled class keeps its name for ever, so the ones that were asked for lately need no lock.
FAST_PATH Class registered_class(const char *name) {
  enum { RECENT_BITS = 8 };
  static Class recent_classes[1 << RECENT_BITS];
  Class *recent = &recent_classes[hash_text(name) >> (64 - RECENT_BITS)];
  Class cls = load_acquire(recent);
  return cls && is_same_text(cls->name, name) ? cls : look_up_and_remember(name, recent);
}

static SLOW_PATH Class ask_class_hook(const char *name) {
  if (question_is_open(&class_hook, name))
    return Nil;
  SCOPED_QUESTION(&class_hook, name);
  Class cls = Nil;
  return load_acquire(&class_hook)(name, &cls) ? cls : Nil;
}

static SLOW_PATH Class ask_gnu_hook(const char *name) {
  if (question_is_open(&_objc_lookup_class, name))
    return Nil;
  SCOPED_QUESTION(&_objc_lookup_class, name);
  return _objc_lookup_class(name);
}

FAST_PATH Class look_up_class(const char *name) {
  Class cls = registered_class(name);
  return cls || load_relaxed(&class_hook) == no_class ? cls : ask_class_hook(name);
}

FAST_PATH Class get_class(const char *name) {
  Class cls = name ? look_up_class(name) : Nil;
  return cls || !name || !_objc_lookup_class ? cls : ask_gnu_hook(name);
}

Class objc_lookUpClass(const char *name) { return name ? look_up_class(name) : Nil; }
Class objc_getClass(const char *name) { return get_class(name); }

Class alias_getClass(const char *alias) {
  Class cls = alias ? registered_class(alias) : Nil;
  return cls && strcmp(cls->name, alias) != 0 ? cls : Nil;
}

Class objc_getRequiredClass(const char *name) {
  Class cls = get_class(name);
  if (!cls)
    fatal("the required class %s does not exist", name ? name : "(null)");
  return cls;
}

Class objc_getMetaClass(const char *name) {
  Class cls = get_class(name);
  return cls ? cls->isa : Nil;
}
