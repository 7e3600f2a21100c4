// Changes methods and classes under a running program. A new method notes each call and then does
// what the former did, so a single send that misses the change alters the output.
#include "support.h"

#include "../../../include/check.h"
#include <dlfcn.h>

/// Changes are rare and few, so that guards learn again in between.
enum { CALLS_PER_CHANGE = 4, MOST_CHANGES = 8 };

@interface NSObject (Generated)
- (const Word *)cell;
- (void)setFuse:(id)fuse;
@end

/// Passes on the registers of any method with at most three integer or pointer arguments.
typedef Word (*AnyMethod)(id, SEL, Word, Word, Word);

static void run_before(Class cls, const char *name, void (^hook)(id self)) {
  if (name[0] == '+') {
    cls = object_getClass(cls);
    name++;
  }
  SEL selector = sel_getUid(name);
  Method method = class_getInstanceMethod(cls, selector);
  if (!method)
    return;
  AnyMethod former = (AnyMethod)method_getImplementation(method);
  IMP wrapper = imp_implementationWithBlock(^(id self, Word first, Word second, Word third) {
    hook(self);
    return former(self, selector, first, second, third);
  });
  const char *types = method_getTypeEncoding(method);
  if (random_below(2))
    class_replaceMethod(cls, selector, wrapper, types);
  else if (!class_addMethod(cls, selector, wrapper, types))
    method_setImplementation(method, wrapper);
}

static BOOL time_for_change(void) {
  static int changes;
  if (!disturbing || changes == MOST_CHANGES || random_below(CALLS_PER_CHANGE) != 0)
    return NO;
  changes++;
  return YES;
}

static void note_calls(Class cls, const char *name) {
  Word salt = random_below(1000) + 1;
  run_before(cls, name, ^(id self) {
    NOTE(salt);
  });
}

static void hook_counting(Class cls) {
  static const char *const names[] = {"retain", "release", "autorelease"};
  run_before(cls, names[random_below(COUNT_OF(names))], ^(id self) {
    counting_calls++;
  });
}

/// Moves the object to the subclass whose name ends in `suffix`, or back. If there is none, makes
/// one, as key-value observing does.
static void toggle_subclass(id object, const char *suffix, const char *selector) {
  Class cls = object_getClass(object);
  if (strstr(class_getName(cls), "Twin") || strstr(class_getName(cls), "Observed")) {
    object_setClass(object, class_getSuperclass(cls));
    return;
  }
  char name[64];
  snprintf(name, sizeof name, "%s%s", class_getName(cls), suffix);
  Class subclass = objc_lookUpClass(name);
  if (!subclass) {
    objc_registerClassPair(subclass = objc_allocateClassPair(cls, name, 0));
    note_calls(subclass, selector);
  }
  // Otherwise +initialize would run at the next retain or release, which ARC is free to remove.
  [subclass self];
  object_setClass(object, subclass);
}

/// Leaves a getter reading another ivar. Only the class that declares both may do so.
static void exchange(const char *class_name, const char *one, const char *other) {
  Class cls = objc_lookUpClass(class_name);
  if (cls)
    method_exchangeImplementations(class_getInstanceMethod(cls, sel_getUid(one)),
                                   class_getInstanceMethod(cls, sel_getUid(other)));
}

void exchange_now_and_then(const char *class_name, const char *one, const char *other) {
  if (time_for_change())
    exchange(class_name, one, other);
}

void disturb(id target, const char *selector) {
  if (!target || !time_for_change())
    return;
  BOOL is_class = object_isClass(target);
  Class cls = is_class ? (Class)target : object_getClass(target);
  Word choice = random_below(10);
  if (choice < 3 && !is_class && !((Word)target & OBJC_SMALL_OBJECT_MASK))
    toggle_subclass(target, choice ? "Twin" : "Observed", selector);
  else if (choice == 3)
    hook_counting(cls);
  else if (choice == 4 && strcmp(selector, "weight") == 0)
    exchange("C0", "weight", "spareWeight");
  else if (choice == 4 && strcmp(selector, "number") == 0)
    exchange("Box", "number", "spareNumber");
  else
    note_calls(choice < 7 ? class_getSuperclass(cls) : cls, selector);
}

void hook_lifecycle(void) {
  static const char *const classes[] = {"Box", "Box", "BigBox", "C0", "C1", "NSObject"};
  static const char *const creators[] = {"+alloc", "+allocWithZone:", "+new", "init"};
  Class cls = objc_lookUpClass(classes[random_below(COUNT_OF(classes))]);
  Word choice = random_below(4);
  if (!cls)
    return;
  if (choice == 0)
    hook_counting(cls);
  else if (choice == 1)
    run_before(cls, "dealloc", ^(id self) {
      note_dealloc(7);
    });
  else
    note_calls(cls, creators[random_below(COUNT_OF(creators))]);
}

void hook_marked_boxes(void) {
  static BOOL hooked;
  if (!disturbing || hooked || random_below(CALLS_PER_CHANGE) != 0)
    return;
  hooked = YES;
  run_before(objc_getClass("Box"), "dealloc", ^(id self) {
    note_dealloc(*[self cell] == MARKED_NUMBER);
  });
}

Word death_hooks;

void hook_deaths(Class cls) {
  if (!time_for_change())
    return;
  Word hook = ++death_hooks;
  ptrdiff_t mark = ivar_getOffset(class_getInstanceVariable(cls, "_mark"));
  run_before(cls, "dealloc", ^(id self) {
    note_dealloc(*(Word *)((char *)self + mark) >= hook ? hook : 0);
  });
}

void load_late_file(void) {
  if (time_for_change() && !dlopen("./late.so", RTLD_NOW))
    FAIL("%s", dlerror());
}

@interface Fuse : NSObject {
@public
  enum fuse_action _action;
  id _target;
  const char *_selector;
}
@end
@implementation Fuse
- (void)dealloc {
  enum fuse_action action = _action;
  if (action == FUSE_DISTURBS)
    disturb(_target, _selector);
  if (action == FUSE_DROPS_CHILD)
    [_target setChild:nil];
  [super dealloc];
  if (action == FUSE_THROWS && throwing && random_below(CALLS_PER_CHANGE) == 0)
    THROW(problem);
}
@end

void light_fuse(id holder, enum fuse_action action, id target, const char *selector) {
  if (!holder)
    return;
  Fuse *fuse = [Fuse new];
  fuse->_action = action;
  fuse->_target = target;
  fuse->_selector = selector;
  [holder setFuse:fuse];
  [fuse release];
}
