// The root class, for programs that use no Foundation. It is in libobjcfast-root, with NSString and
// NSLog, which this header brings in too. A program that uses GNUstep Base must not include it.
#ifndef OBJCFAST_NSOBJECT_H
#define OBJCFAST_NSOBJECT_H

#include <objc/NSObjCRuntime.h>
#include <objc/runtime.h>

/// Zones are ignored.
typedef struct _NSZone NSZone;

#ifdef __OBJC__

// Keeps the library in an --as-needed link that names none of its classes, as when a program only
// sends -copy to a block.
OBJC_EXPORT const char objcfast_root_library;
__attribute__((used, retain)) static const char *const objcfast_root_anchor =
    &objcfast_root_library;

// The library offers its names only under this symbol version. Code that was written for another
// NSObject does not ask for it, and so cannot pull the library in.
#define OBJCFAST_FROM_ROOT_LIBRARY(name) ".symver " name ", " name "@OBJCFAST_ROOT, remove\n"
#define OBJCFAST_CLASS_FROM_ROOT_LIBRARY(name)                                                     \
  OBJCFAST_FROM_ROOT_LIBRARY("._OBJC_CLASS_" name)                                                 \
  OBJCFAST_FROM_ROOT_LIBRARY("._OBJC_REF_CLASS_" name)
__asm__(OBJCFAST_CLASS_FROM_ROOT_LIBRARY("NSObject"));
__asm__(OBJCFAST_CLASS_FROM_ROOT_LIBRARY("NSString"));
__asm__(OBJCFAST_CLASS_FROM_ROOT_LIBRARY("NSConstantString"));
__asm__(OBJCFAST_FROM_ROOT_LIBRARY("NSLog"));
__asm__(OBJCFAST_FROM_ROOT_LIBRARY("NSLogv"));

@class NSString;

/// What every object answers.
@protocol NSObject
- (Class)class;
- (Class)superclass;
- (instancetype)self;
- (BOOL)isProxy;
/// By default, identity. Equal objects must have equal hashes.
- (BOOL)isEqual:(id)other;
- (NSUInteger)hash;
/// What `%@` prints: by default `<ClassName: 0xaddress>`.
- (NSString *)description;

- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)respondsToSelector:(SEL)selector;
- (BOOL)conformsToProtocol:(Protocol *)protocol;

- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)object;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (NSUInteger)retainCount;

@optional
/// For debuggers: by default, the description.
- (NSString *)debugDescription;
@end

/// What -copy asks of a class.
@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end

/// What -mutableCopy asks of a class.
@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

OBJC_ROOT_CLASS
@interface NSObject <NSObject> {
  Class isa;
}

/// Sent to each class and category that defines it, when its image loads.
+ (void)load;
/// Sent to each class once, before any other message.
+ (void)initialize;

+ (instancetype)alloc;
+ (instancetype)allocWithZone:(NSZone *)zone;
/// `[[self alloc] init]`
+ (instancetype)new;
- (instancetype)init;
- (void)dealloc;
- (id)copy;
- (id)mutableCopy;

/// Asked by each weak store, which stores nil on NO. By default, NO only while deallocating.
- (BOOL)allowsWeakReference;
/// Asked by each weak load, if the class overrides -retain or -release. By default it sends
/// -retain, unless the object is deallocating.
- (BOOL)retainWeakReference;

+ (Class)class;
+ (Class)superclass;
/// The class's name.
+ (NSString *)description;
/// YES for the class itself too.
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;

// A message that has no method goes through these, in this order.

/// The class's chance to add the method.
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;
/// Another object to send the message to, or nil.
- (id)forwardingTargetForSelector:(SEL)selector;
/// Names the class and the selector, and aborts.
- (void)doesNotRecognizeSelector:(SEL)selector;
@end

#include <objc/NSString.h>

#endif
#endif
