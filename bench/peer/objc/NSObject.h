// The root class for a runtime that ships none, with the interface that ours has.
#pragma once
#ifdef __OBJFW_RUNTIME_ABI__
#include <ObjFWRT/ObjFWRT.h>
#else
#include <objc/runtime.h>
#endif
#include <stdint.h>

typedef intptr_t NSInteger;
typedef uintptr_t NSUInteger;
struct _NSZone;

@protocol NSObject
- (Class)class;
- (Class)superclass;
- (instancetype)self;
- (BOOL)isEqual:(id)other;
- (NSUInteger)hash;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)respondsToSelector:(SEL)sel;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (id)performSelector:(SEL)sel;
- (id)performSelector:(SEL)sel withObject:(id)object;
- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (NSUInteger)retainCount;
@end

__attribute__((objc_root_class))
@interface NSObject<NSObject> {
  Class isa;
}
+ (void)initialize;
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
+ (instancetype)new;
+ (Class)class;
+ (Class)superclass;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)instancesRespondToSelector:(SEL)sel;
+ (BOOL)resolveInstanceMethod:(SEL)sel;
+ (BOOL)resolveClassMethod:(SEL)sel;
- (instancetype)init;
- (void)dealloc;
- (id)copy;
- (IMP)methodForSelector:(SEL)sel;
- (id)forwardingTargetForSelector:(SEL)sel;
- (void)doesNotRecognizeSelector:(SEL)sel;
@end
