// The types and macros that every other header builds on.
#ifndef OBJCFAST_OBJC_TYPES_H
#define OBJCFAST_OBJC_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Tells Foundation that the slots, hooks and `_np` functions of the GNUstep family are here.
#ifndef __GNUSTEP_RUNTIME__
#define __GNUSTEP_RUNTIME__
#endif

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

/// Starts the declaration of a public function or variable.
#ifndef OBJC_EXPORT
#ifdef __cplusplus
#define OBJC_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define OBJC_EXPORT extern __attribute__((visibility("default")))
#endif
#endif

/// What code that was written for libobjc2 puts on its own declarations.
#ifndef OBJC_PUBLIC
#define OBJC_PUBLIC
#endif
#ifndef OBJC_NONPORTABLE
#define OBJC_NONPORTABLE
#endif

/// The caller owns the result, and ARC releases it.
#ifdef __OBJC__
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_RETURNS_RETAINED
#endif

#define OBJC_ROOT_CLASS __attribute__((objc_root_class))

#if !__has_feature(objc_arc) && !defined(__unsafe_unretained)
#define __unsafe_unretained
#endif

typedef struct objc_class *Class;

/// The start of every object that is not a tagged pointer. Read it with object_getClass.
struct objc_object {
  Class isa;
};
typedef struct objc_object *id;

/// A method name, perhaps with types. Without the plugin, compare SELs with sel_isEqual.
typedef struct objc_selector *SEL;

/// A method's function. Cast it to its real type before calling it.
typedef id (*IMP)(id, SEL, ...);

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_protocol Protocol;
#endif

typedef unsigned char BOOL;

#ifndef YES
#if __has_feature(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define OBJC_NULL_POINTER nullptr
#else
#define OBJC_NULL_POINTER NULL
#endif
#ifndef nil
#define nil OBJC_NULL_POINTER
#endif
#ifndef Nil
#define Nil OBJC_NULL_POINTER
#endif

/// A pointer with any of these bits set is a tagged pointer: the bits choose its class, and the
/// rest is its value.
#define OBJC_SMALL_OBJECT_MASK 7
#define OBJC_SMALL_OBJECT_SHIFT 3

/// A method's name and type encoding.
struct objc_method_description {
  SEL name;
  const char *types;
};

/// One attribute of a property: a letter, and a value that is often empty.
typedef struct {
  const char *name;
  const char *value;
} objc_property_attribute_t;

#endif
