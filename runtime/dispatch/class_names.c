// Finding a class by name, and the hooks that may supply one.
#include "base/report.h"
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

static Class registered_class(const char *name) {
  SCOPED_LOCK(&class_lock);
  return map_get(&classes_by_name, name);
}

Class objc_lookUpClass(const char *name) {
  if (!name)
    return Nil;
  Class cls = registered_class(name);
  if (cls || question_is_open(&class_hook, name))
    return cls;
  SCOPED_QUESTION(&class_hook, name);
  return load_acquire(&class_hook)(name, &cls) ? cls : Nil;
}

Class alias_getClass(const char *alias) {
  Class cls = alias ? registered_class(alias) : Nil;
  return cls && strcmp(cls->name, alias) != 0 ? cls : Nil;
}

Class objc_getClass(const char *name) {
  Class cls = objc_lookUpClass(name);
  if (cls || !name || !_objc_lookup_class || question_is_open(&_objc_lookup_class, name))
    return cls;
  SCOPED_QUESTION(&_objc_lookup_class, name);
  return _objc_lookup_class(name);
}

Class objc_getRequiredClass(const char *name) {
  Class cls = objc_getClass(name);
  if (!cls)
    fatal("the required class %s does not exist", name ? name : "(null)");
  return cls;
}

Class objc_getMetaClass(const char *name) {
  Class cls = objc_getClass(name);
  return cls ? cls->isa : Nil;
}
