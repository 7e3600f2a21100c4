// NSObject for the peer runtimes, opted in to every fast path that each offers.
// Compile without ARC and without send rewriting, so that its own sends stay sends.
#include <objc/NSObject.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __OBJFW_RUNTIME_ABI__
#define ROOT_RETAIN _objc_rootRetain
#define ROOT_RELEASE _objc_rootRelease
#define ROOT_AUTORELEASE _objc_rootAutorelease
#define ROOT_RETAIN_COUNT _objc_rootRetainCount
#else
#include <objc/objc-arc.h>
#define ROOT_RETAIN objc_retain_fast_np
#define ROOT_RELEASE objc_release_fast_np
#define ROOT_AUTORELEASE objc_autorelease
#define ROOT_RETAIN_COUNT object_getRetainCount_np
BOOL objc_create_block_classes_as_subclasses_of(Class root);
static id copyBlock(id self, SEL _cmd) { return objc_retainBlock(self); }
#endif

@protocol Copying
- (id)copyWithZone:(struct _NSZone *)zone;
@end

static BOOL descendsFrom(Class cls, Class ancestor) {
  for (; cls; cls = class_getSuperclass(cls))
    if (cls == ancestor)
      return YES;
  return NO;
}

@implementation NSObject
#ifdef __OBJFW_RUNTIME_ABI__
- (void)_usesRuntimeRR {
}
- (bool)allowsWeakReference {
  return true;
}
- (bool)retainWeakReference {
  return _objc_rootTryRetain(self);
}
#else
// libobjc2 leaves it to Foundation to make blocks answer -copy.
+ (void)load {
  objc_create_block_classes_as_subclasses_of(self);
  class_addMethod(objc_getClass("_NSBlock"), @selector(copy), (IMP)copyBlock, "@16@0:8");
}
+ (void)_TrivialAllocInit {
}
- (void)_ARCCompliantRetainRelease {
}
#endif

+ (void)initialize {
}
+ (instancetype)alloc {
  return [self allocWithZone:NULL];
}
+ (instancetype)allocWithZone:(struct _NSZone *)zone {
  return class_createInstance(self, 0);
}
+ (instancetype)new {
  return [[self alloc] init];
}
- (instancetype)init {
  return self;
}
- (void)dealloc {
  object_dispose(self);
}
- (id)copy {
  return [(id<Copying>)self copyWithZone:NULL];
}

+ (id)retain {
  return self;
}
+ (oneway void)release {
}
+ (id)autorelease {
  return self;
}
- (instancetype)retain {
  return ROOT_RETAIN(self);
}
- (oneway void)release {
  ROOT_RELEASE(self);
}
- (instancetype)autorelease {
  return ROOT_AUTORELEASE(self);
}
- (NSUInteger)retainCount {
  return ROOT_RETAIN_COUNT(self);
}

+ (Class)class {
  return self;
}
- (Class)class {
  return object_getClass(self);
}
+ (Class)superclass {
  return class_getSuperclass(self);
}
- (Class)superclass {
  return class_getSuperclass([self class]);
}
- (instancetype)self {
  return self;
}
- (BOOL)isEqual:(id)other {
  return self == other;
}
- (NSUInteger)hash {
  return (NSUInteger)self;
}
+ (BOOL)isSubclassOfClass:(Class)cls {
  return descendsFrom(self, cls);
}
- (BOOL)isKindOfClass:(Class)cls {
  return descendsFrom(object_getClass(self), cls);
}
- (BOOL)isMemberOfClass:(Class)cls {
  return [self class] == cls;
}
+ (BOOL)instancesRespondToSelector:(SEL)sel {
  return class_respondsToSelector(self, sel);
}
- (BOOL)respondsToSelector:(SEL)sel {
  return class_respondsToSelector(object_getClass(self), sel);
}
- (BOOL)conformsToProtocol:(Protocol *)protocol {
  for (Class cls = [self class]; cls; cls = class_getSuperclass(cls))
    if (class_conformsToProtocol(cls, protocol))
      return YES;
  return NO;
}

- (IMP)methodForSelector:(SEL)sel {
  return class_getMethodImplementation(object_getClass(self), sel);
}
- (id)performSelector:(SEL)sel {
  return ((id(*)(id, SEL))[self methodForSelector:sel])(self, sel);
}
- (id)performSelector:(SEL)sel withObject:(id)object {
  return ((id(*)(id, SEL, id))[self methodForSelector:sel])(self, sel, object);
}
+ (BOOL)resolveInstanceMethod:(SEL)sel {
  return NO;
}
+ (BOOL)resolveClassMethod:(SEL)sel {
  return NO;
}
- (id)forwardingTargetForSelector:(SEL)sel {
  return nil;
}
- (void)doesNotRecognizeSelector:(SEL)sel {
  fprintf(stderr, "-[%s %s]: unrecognized selector\n", object_getClassName(self), sel_getName(sel));
  abort();
}
@end
