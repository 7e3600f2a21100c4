// NSObject. The runtime skips the methods that the three markers name, for as long as no class
// overrides or replaces them, so those must keep their standard meaning.

#include "root/failure.h"
#include "root/literals.h"

#include <objc/NSObject.h>
#include <objc/blocks_runtime.h>
#include <objc/objc-alloc.h>

const char objcfast_root_library = 0;

static BOOL descends_from(Class cls, Class ancestor) {
  for (; cls; cls = class_getSuperclass(cls))
    if (cls == ancestor)
      return YES;
  return NO;
}

static SEL required(SEL selector, id receiver) {
  if (!selector)
    [receiver doesNotRecognizeSelector:selector];
  return selector;
}

// A class object answers the instance methods too, unless a class method here says otherwise.
@implementation NSObject

/// Covers +alloc, +allocWithZone: and -init.
+ (void)_TrivialAllocInit {
}

/// Covers -retain, -release and -autorelease.
- (void)_ARCCompliantRetainRelease {
}

/// Covers +new, -dealloc, -class, -self, the type tests and -allowsWeakReference.
- (void)_ObjcfastRootMethods {
}

+ (void)load {
  objc_create_block_classes_as_subclasses_of(self);
  class_setSuperclass(objc_getClass("Protocol"), self);
  register_tiny_strings();
  objc_send_initialize(self);
}

+ (void)initialize {
}

// Life.

+ (instancetype)alloc {
  return _objc_rootAlloc(self);
}

+ (instancetype)allocWithZone:(NSZone *)zone {
  return _objc_rootAllocWithZone(self, zone);
}

+ (instancetype)new {
  return [[self alloc] init];
}

- (instancetype)init {
  return _objc_rootInit(self);
}

- (void)dealloc {
  _objc_rootDealloc(self);
}

- (id)copy {
  return [(id<NSCopying>)self copyWithZone:NULL];
}

- (id)mutableCopy {
  return [(id<NSMutableCopying>)self mutableCopyWithZone:NULL];
}

- (instancetype)retain {
  return _objc_rootRetain(self);
}

- (oneway void)release {
  _objc_rootRelease(self);
}

- (instancetype)autorelease {
  return _objc_rootAutorelease(self);
}

- (NSUInteger)retainCount {
  return _objc_rootRetainCount(self);
}

- (BOOL)allowsWeakReference {
  return _objc_rootRetainCount(self) != 0;
}

// A weak load keeps the object from dying while it asks.
- (BOOL)retainWeakReference {
  if (_objc_rootRetainCount(self) == 0)
    return NO;
  [self retain];
  return YES;
}

// A class lives for ever, and is its own copy.

+ (id)retain {
  return self;
}

+ (oneway void)release {
}

+ (id)autorelease {
  return self;
}

+ (NSUInteger)retainCount {
  return UINTPTR_MAX;
}

+ (void)dealloc {
}

+ (id)copyWithZone:(NSZone *)zone {
  return self;
}

// Identity.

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

- (BOOL)isProxy {
  return NO;
}

- (BOOL)isEqual:(id)other {
  return self == other;
}

- (NSUInteger)hash {
  return (NSUInteger)self;
}

+ (NSString *)description {
  return [NSString stringWithFormat:@"%s", class_getName(self)];
}

- (NSString *)description {
  return [NSString stringWithFormat:@"<%s: %p>", class_getName([self class]), self];
}

- (NSString *)debugDescription {
  return [self description];
}

// Questions. An instance answers for the class that it claims to have.

+ (BOOL)isSubclassOfClass:(Class)cls {
  return descends_from(self, cls);
}

+ (BOOL)isKindOfClass:(Class)cls {
  return descends_from(object_getClass(self), cls);
}

- (BOOL)isKindOfClass:(Class)cls {
  return descends_from([self class], cls);
}

+ (BOOL)isMemberOfClass:(Class)cls {
  return object_getClass(self) == cls;
}

- (BOOL)isMemberOfClass:(Class)cls {
  return [self class] == cls;
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
  return class_conformsToProtocol(self, protocol);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
  return class_conformsToProtocol([self class], protocol);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
  return class_respondsToSelector(self, selector);
}

+ (BOOL)respondsToSelector:(SEL)selector {
  return class_respondsToSelector(object_getClass(self), selector);
}

- (BOOL)respondsToSelector:(SEL)selector {
  return class_respondsToSelector([self class], selector);
}

// Sending.

+ (IMP)instanceMethodForSelector:(SEL)selector {
  return class_getMethodImplementation(self, required(selector, self));
}

- (IMP)methodForSelector:(SEL)selector {
  return class_getMethodImplementation(object_getClass(self), required(selector, self));
}

- (id)performSelector:(SEL)selector {
  return ((id(*)(id, SEL))objc_msgSend)(self, required(selector, self));
}

- (id)performSelector:(SEL)selector withObject:(id)object {
  return ((id(*)(id, SEL, id))objc_msgSend)(self, required(selector, self), object);
}

- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
  return ((id(*)(id, SEL, id, id))objc_msgSend)(self, required(selector, self), first, second);
}

+ (BOOL)resolveInstanceMethod:(SEL)selector {
  return NO;
}

+ (BOOL)resolveClassMethod:(SEL)selector {
  return NO;
}

- (id)forwardingTargetForSelector:(SEL)selector {
  return nil;
}

- (void)doesNotRecognizeSelector:(SEL)selector {
  BOOL is_class = object_isClass(self);
  ROOT_FATAL("%c[%s %s]: unrecognized selector sent to %s %p", is_class ? '+' : '-',
             object_getClassName(self), sel_getName(selector), is_class ? "class" : "instance",
             (void *)self);
}

@end
