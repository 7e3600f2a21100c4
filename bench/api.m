// Times the runtime's C functions, with 2,000 classes loaded. Each line of output is a call, a tab
// and its best time in nanoseconds. Build it without ARC.
//
// usage: api [TEXT]    Times only the calls that contain TEXT.
#include "harness.h"

#include <objc/NSObject.h>
#include <objc/blocks_runtime.h>
#include <objc/encoding.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/slot.h>
#include <stdlib.h>
#include <string.h>

// libobjc2 has no header for these.
int objc_sync_enter(id object);
int objc_sync_exit(id object);

typedef struct {
  double x, y, width, height;
} Frame;

@protocol Parent <NSObject>
- (void)required;
@property int size;
@optional
- (void)optional;
@end

@protocol Child <Parent>
@end
@protocol Second
@end
@protocol Unadopted
@end

#define TEN(p) id p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8, p##9

@interface Base : NSObject <Child, Second> {
  id held;
  int number;
}
@property(nonatomic, retain) TEN(a);
@property(nonatomic, retain) TEN(b);
@property Frame frame;
@property(copy) id copied;
@end

@implementation Base
- (long)move:(int)steps frame:(Frame)frame with:(id)other {
  return steps;
}
- (void)one {
}
- (void)two {
}
+ (void)classMethod {
}
- (id)copy {
  return [self retain];
}
@end

@interface Middle : Base
@property(nonatomic, retain) TEN(c);
@end
@implementation Middle
@end

@interface Leaf : Middle
@end
@implementation Leaf
@end

enum { TRIES = 3, MANY = 100000, SOME = 30000, FEW = 1000, SPARE_CLASSES = 2000 };

static const char *only = "";
static volatile uintptr_t sink;
static Class base, leaf, unused; ///< `unused` never gets a message.
static Leaf *object;
static id other;
static SEL selector, missing;
static Method method;
static const char *types;
static unsigned count;
static char text[128];

/// `turn` is different each time that the statements run.
#define TIME(name, turns, ...)                                                                     \
  if (strstr(name, only)) {                                                                        \
    double best = 1e9;                                                                             \
    for (long turn = 0; turn < TRIES * (turns);) {                                                 \
      @autoreleasepool {                                                                           \
        double start = now();                                                                      \
        for (long end = turn + (turns); turn < end; turn++) {                                      \
          __VA_ARGS__;                                                                             \
        }                                                                                          \
        double seconds = now() - start;                                                            \
        best = seconds < best ? seconds : best;                                                    \
      }                                                                                            \
    }                                                                                              \
    printf("%s\t%.1f\n", name, best * 1e9 / (turns));                                              \
  }
#define ASK(call) TIME(#call, MANY, volatile __auto_type result = call)
#define DO(...) TIME(#__VA_ARGS__, MANY, __VA_ARGS__)
#define COPY(call) TIME(#call, SOME, free((void *)call))

static void nothing(id self, SEL _cmd) {}

static const char *numbered(const char *prefix, long number) {
  sprintf(text, "%s%ld", prefix, number);
  return text;
}

static Class subclass_of(Class superclass, const char *name) {
  Class cls = objc_allocateClassPair(superclass, name, 0);
  objc_registerClassPair(cls);
  return cls;
}

static void time_classes(void) {
  ASK(objc_getClass("Leaf"));
  ASK(objc_getClass("Absent"));
  ASK(objc_lookUpClass("NSObject"));
  ASK(objc_getMetaClass("Leaf"));
  ASK(objc_getRequiredClass("Leaf"));
  TIME("objc_getClassList(NULL, 0)", 200, sink = objc_getClassList(NULL, 0));
  TIME("objc_copyClassList(&count)", 200, free(objc_copyClassList(&count)));
  ASK(class_getName(leaf));
  ASK(class_getSuperclass(leaf));
  ASK(class_isMetaClass(leaf));
  ASK(class_getInstanceSize(leaf));
  ASK(class_getVersion(leaf));
  DO(class_setVersion(leaf, 1));
}

static void time_method_queries(void) {
  ASK(class_getInstanceMethod(leaf, selector));
  ASK(class_getInstanceMethod(leaf, missing));
  ASK(class_getInstanceMethod(unused, selector));
  ASK(class_respondsToSelector(unused, selector));
  ASK(class_getClassMethod(leaf, @selector(classMethod)));
  ASK(class_getMethodImplementation(leaf, selector));
  ASK(class_getMethodImplementation(leaf, missing));
  ASK(class_getMethodImplementation_stret(leaf, @selector(frame)));
  ASK(class_respondsToSelector(leaf, selector));
  ASK(class_respondsToSelector(leaf, missing));
  ASK([object respondsToSelector:missing]);
  COPY(class_copyMethodList(base, &count));
  ASK(method_getName(method));
  ASK(method_getImplementation(method));
  ASK(method_getTypeEncoding(method));
  ASK(method_getNumberOfArguments(method));
  COPY(method_copyReturnType(method));
  COPY(method_copyArgumentType(method, 3));
  DO(method_getReturnType(method, text, sizeof text));
  DO(method_getArgumentType(method, 3, text, sizeof text));
  ASK(method_getTypedSelector_np(method));
  struct objc_super super = {object, base};
  id receiver = object;
  uint64_t version;
  ASK(objc_msg_lookup(object, selector));
  ASK(objc_msg_lookup_super(&super, selector));
  ASK(objc_msg_lookup_sender(&receiver, selector, nil));
  ASK(objc_get_slot2(leaf, selector, &version));
}

static void time_method_changes(void) {
  Method one = class_getInstanceMethod(base, @selector(one));
  Method two = class_getInstanceMethod(base, @selector(two));
  Method root_hash = class_getInstanceMethod([NSObject class], @selector(hash));
  Method root_init = class_getInstanceMethod([NSObject class], @selector(init));
  IMP hash = method_getImplementation(root_hash), init = method_getImplementation(root_init);
  ASK(method_setImplementation(one, (IMP)nothing));
  DO(method_exchangeImplementations(one, two));
  ASK(class_replaceMethod(base, @selector(one), (IMP)nothing, "v@:"));
  TIME("method_setImplementation(root_hash, hash)", FEW, method_setImplementation(root_hash, hash));
  TIME("method_setImplementation(root_init, init)", FEW, method_setImplementation(root_init, init));
  [object one];
  TIME("method_setImplementation, after a send", SOME, method_setImplementation(one, (IMP)nothing));
  ASK(class_addMethod(base, @selector(one), (IMP)nothing, "v@:"));
}

static void time_ivars(void) {
  Ivar ivar = class_getInstanceVariable(base, "held");
  void *value;
  ASK(class_getInstanceVariable(leaf, "held"));
  ASK(class_getInstanceVariable(leaf, "absent"));
  ASK(class_getClassVariable(leaf, "absent"));
  ASK(class_getIvarLayout(base));
  ASK(class_getWeakIvarLayout(base));
  COPY(class_copyIvarList(base, &count));
  ASK(ivar_getName(ivar));
  ASK(ivar_getOffset(ivar));
  ASK(ivar_getTypeEncoding(ivar));
  ASK(object_getIvar(object, ivar));
  DO(object_setIvar(object, ivar, other));
  ASK(object_getInstanceVariable(object, "held", &value));
  ASK(object_setInstanceVariable(object, "number", &value));
}

static void time_properties(void) {
  objc_property_t property = class_getProperty(base, "b9");
  ASK(class_getProperty(base, "b9"));
  ASK(class_getProperty(base, "a0"));
  COPY(class_copyPropertyList(base, &count));
  ASK(property_getName(property));
  ASK(property_getAttributes(property));
  COPY(property_copyAttributeList(property, &count));
  COPY(property_copyAttributeValue(property, "V"));
  DO(object.frame = object.frame);
  DO(object.copied = object);
}

static void time_protocols(void) {
  Protocol *parent = @protocol(Parent), *child = @protocol(Child);
  Protocol *unadopted = @protocol(Unadopted);
  SEL required = @selector(required);
  ASK(objc_getProtocol("Child"));
  COPY(objc_copyProtocolList(&count));
  ASK(class_conformsToProtocol(base, child));
  ASK(class_conformsToProtocol(leaf, parent));
  ASK(class_conformsToProtocol(leaf, unadopted));
  COPY(class_copyProtocolList(base, &count));
  ASK(class_addProtocol(base, child));
  ASK(protocol_getName(child));
  ASK(protocol_isEqual(child, parent));
  ASK(protocol_conformsToProtocol(child, parent));
  ASK(protocol_conformsToProtocol(child, unadopted));
  ASK(protocol_getMethodDescription(parent, required, YES, YES).name);
  ASK(protocol_getMethodDescription(child, missing, YES, YES).name);
  ASK(protocol_getProperty(parent, "size", YES, YES));
  COPY(protocol_copyMethodDescriptionList(parent, YES, YES, &count));
  COPY(protocol_copyPropertyList(parent, &count));
  COPY(protocol_copyProtocolList(child, &count));
  ASK(_protocol_getMethodTypeEncoding(parent, required, YES, YES));
}

static void time_selectors(void) {
  const char *all_types[4];
  SEL all[4];
  ASK(sel_registerName("setB9:"));
  ASK(sel_getUid("move:frame:with:"));
  ASK(sel_registerTypedName_np("move:frame:with:", types));
  ASK(sel_getName(selector));
  ASK(sel_getType_np(selector));
  ASK(sel_isEqual(selector, missing));
  ASK(sel_copyTypes_np("move:frame:with:", all_types, 4));
  ASK(sel_copyTypedSelectors_np("move:frame:with:", all, 4));
  TIME("sel_registerName, new name", SOME, sel_registerName(numbered("fresh", turn)));
}

static void time_encodings(void) {
  const char *structure = @encode(Frame);
  ASK(objc_sizeof_type(structure));
  ASK(objc_alignof_type(structure));
  ASK(objc_aligned_size(structure));
  ASK(objc_promoted_size(structure));
  ASK(objc_skip_typespec(structure));
  ASK(objc_skip_argspec(types));
  ASK(objc_skip_type_qualifiers(types));
  ASK(objc_get_type_qualifiers(types));
  ASK(objc_sizeof_type("q"));
  ASK(objc_alignof_type("@"));
  ASK(objc_skip_typespec("@"));
}

static void time_objects(void) {
  ASK(object_getClass(object));
  ASK(object_getClassName(object));
  ASK(object_setClass(object, leaf));
  ASK(object_getIndexedIvars(object));
  ASK(object_getRetainCount_np(object));
  id large = class_createInstance(leaf, 40000);
  DO(objc_release(objc_retain(object)));
  DO(objc_release(objc_retain(leaf)));
  DO(objc_release(objc_retain(large)));
  DO(objc_autoreleasePoolPop(objc_autoreleasePoolPush()));
  DO(objc_retainAutorelease(object));
  DO(objc_sync_enter(object), objc_sync_exit(object));
  DO(objc_sync_enter(leaf), objc_sync_exit(leaf));
  static const size_t sizes[] = {0, 400, 4000, 20000, 40000, 300000};
  for (const size_t *size = sizes; size < sizes + sizeof sizes / sizeof *sizes; size++)
    TIME(numbered("class_createInstance and object_dispose, extra bytes: ", *size), FEW,
         object_dispose(class_createInstance([NSObject class], *size)));
}

static void time_weak_references(void) {
  id weak, spare, weak_class;
  objc_initWeak(&weak, object);
  objc_initWeak(&weak_class, leaf);
  DO(objc_storeWeak(&weak, turn & 1 ? object : other));
  DO(objc_initWeak(&spare, object), objc_destroyWeak(&spare));
  DO(objc_initWeak(&spare, leaf), objc_destroyWeak(&spare));
  DO(objc_copyWeak(&spare, &weak), objc_destroyWeak(&spare));
  DO(objc_moveWeak(&spare, &weak), objc_moveWeak(&weak, &spare));
  DO(objc_loadWeak(&weak));
  DO(objc_loadWeak(&weak_class));
  objc_destroyWeak(&weak);
  objc_destroyWeak(&weak_class);
}

static void time_associations(void) {
  static char key, absent;
  objc_AssociationPolicy retains = OBJC_ASSOCIATION_RETAIN_NONATOMIC;
  DO(objc_setAssociatedObject(object, &key, other, retains));
  ASK(objc_getAssociatedObject(object, &key));
  DO(objc_setAssociatedObject(object, &key, other, OBJC_ASSOCIATION_ASSIGN));
  ASK(objc_getAssociatedObject(object, &absent));
  ASK(objc_getAssociatedObject(other, &key));
  ASK(objc_getAssociatedObject(leaf, &key));
  DO(objc_removeAssociatedObjects(other));
}

static void time_blocks(void) {
  uintptr_t captured = sink;
  void (^on_stack)(id) = ^(id self) {
    sink = captured;
  };
  id on_heap = _Block_copy(on_stack);
  IMP imp = imp_implementationWithBlock(on_heap);
  DO(_Block_release(_Block_copy(on_stack)));
  DO(_Block_release(_Block_copy(on_heap)));
  DO(imp_removeBlock(imp_implementationWithBlock(on_heap)));
  ASK(imp_getBlock(imp));
  DO(((void (*)(id, SEL))imp)(object, selector));
  ASK(block_getType_np(on_heap));
  COPY(block_copyIMPTypeEncoding_np(on_heap));
}

static void make_and_dispose_of_class(void) {
  Class cls = objc_allocateClassPair(leaf, "Temporary", 0);
  class_addIvar(cls, "value", sizeof(long), 3, "q");
  objc_registerClassPair(cls);
  objc_disposeClassPair(cls);
}

static void make_and_use_class(const char *name) {
  Class cls = objc_allocateClassPair(leaf, name, 0);
  class_addMethod(cls, @selector(one), (IMP)nothing, "v16@0:8");
  objc_registerClassPair(cls);
  Leaf *instance = [cls new];
  [instance one];
  [instance release];
}

static void make_protocol(const char *name) {
  Protocol *protocol = objc_allocateProtocol(name);
  protocol_addMethodDescription(protocol, selector, types, YES, YES);
  objc_registerProtocol(protocol);
}

static void time_additions(void) {
  objc_property_attribute_t type = {"T", "q"};
  TIME("a class, made and disposed of", FEW, make_and_dispose_of_class());
  TIME("a class, made and used", FEW, make_and_use_class(numbered("Used", turn)));
  TIME("class_addMethod, new name", FEW,
       class_addMethod(unused, sel_registerName(numbered("fresh", turn)), (IMP)nothing, "v16@0:8"));
  TIME("class_addProperty, new name", FEW,
       class_addProperty(unused, numbered("fresh", turn), &type, 1));
  TIME("a protocol, made", FEW, make_protocol(numbered("Fresh", turn)));
}

int main(int argc, char **argv) {
  only = argc > 1 ? argv[1] : "";
  pthread_t thread;
  pthread_create(&thread, NULL, idle, NULL);
  base = [Base class];
  leaf = [Leaf class];
  object = [Leaf new];
  other = [NSObject new];
  selector = @selector(move:frame:with:);
  missing = sel_registerName("missing");
  method = class_getInstanceMethod(base, selector);
  types = method_getTypeEncoding(method);
  for (long i = 0; i < SPARE_CLASSES; i++)
    subclass_of([NSObject class], numbered("Spare", i));
  unused = subclass_of(leaf, "Unused");

  time_classes();
  time_method_queries();
  time_method_changes();
  time_ivars();
  time_properties();
  time_protocols();
  time_selectors();
  time_encodings();
  time_weak_references(); // libobjc2 crashes in them if the next comes first.
  time_objects();
  time_associations();
  time_blocks();
  time_additions();
}
