// A root class that uses the runtime as GNUstep Base's NSObject does, and one that counts by itself
// with no marker, as its NSProxy does.
#pragma once

#include "check.h"

#include <objc/blocks_runtime.h>
#include <objc/hooks.h>
#include <objc/objc-arc.h>

static struct {
  int news, allocs, inits, retains, releases, autoreleases, deallocs, type_tests;
} sent;

OBJC_ROOT_CLASS
@interface NSObject {
  Class isa;
}
@end

@implementation NSObject
+ (void)_TrivialAllocInit {
}
- (void)_ARCCompliantRetainRelease {
}
+ (void)initialize {
}
+ (Class)class {
  return self;
}
- (Class)class {
  sent.type_tests++;
  return object_getClass(self);
}
- (id)self {
  sent.type_tests++;
  return self;
}
- (BOOL)isKindOfClass:(Class)wanted {
  sent.type_tests++;
  Class cls = object_getClass(self);
  while (cls && cls != wanted)
    cls = class_getSuperclass(cls);
  return cls != Nil;
}
/// Unlike the instance method, this does not follow the receiver's isa.
+ (BOOL)isKindOfClass:(Class)wanted {
  return wanted == [NSObject class];
}
+ (id)alloc {
  return [self allocWithZone:NULL];
}
+ (id)allocWithZone:(void *)zone {
  sent.allocs++;
  return class_createInstance(self, 0);
}
+ (id)new {
  sent.news++;
  return [[self alloc] init];
}
- (id)init {
  sent.inits++;
  return self;
}
- (id)retain {
  sent.retains++;
  return objc_retain_fast_np(self);
}
- (oneway void)release {
  sent.releases++;
  if (objc_release_fast_no_destroy_np(self)) {
    objc_delete_weak_refs(self);
    [self dealloc];
  }
}
- (id)autorelease {
  sent.autoreleases++;
  return objc_autorelease(self);
}
- (size_t)retainCount {
  return object_getRetainCount_np(self);
}
- (void)dealloc {
  sent.deallocs++;
  object_dispose(self);
}
@end

OBJC_ROOT_CLASS
@interface NSProxy {
  Class isa;
}
@end

@implementation NSProxy
+ (id)alloc {
  return class_createInstance(self, 0);
}
- (id)retain {
  sent.retains++;
  return objc_retain_fast_np(self);
}
- (oneway void)release {
  sent.releases++;
  if (objc_release_fast_no_destroy_np(self)) {
    sent.deallocs++;
    object_dispose(self);
  }
}
- (id)autorelease {
  sent.autoreleases++;
  return objc_autorelease(self);
}
@end

@interface NSAutoreleasePool : NSObject
@end
@implementation NSAutoreleasePool
- (void)_ARCCompatibleAutoreleasePool {
}
@end

@interface Thing : NSObject {
@public
  long value;
}
@end
@implementation Thing
- (long)value {
  return value;
}
@end
