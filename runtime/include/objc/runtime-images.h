// Which executable or shared object a class came from. Part of <objc/runtime.h>.
#ifndef OBJCFAST_RUNTIME_IMAGES_H
#define OBJCFAST_RUNTIME_IMAGES_H

#include <objc/objc-types.h>

/// The path of the image that defines the class, or NULL for a class made at run time.
OBJC_EXPORT const char *class_getImageName(Class cls);
/// The paths of the loaded images that hold Objective-C code. Free the array, not the strings.
OBJC_EXPORT const char **objc_copyImageNames(unsigned int *outCount);
/// The names of the classes in the image that has this path, or this name from dladdr. Free the
/// array, not the strings.
OBJC_EXPORT const char **objc_copyClassNamesForImage(const char *image, unsigned int *outCount);

/// Answers for class_getImageName: stores a path and returns YES, or calls the previous hook.
typedef BOOL (*objc_hook_getImageName)(Class cls, const char **outImageName);
/// Installs `hook`, after storing the previous one, which is never NULL.
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName hook,
                                           objc_hook_getImageName *outPrevious);

/// Receives the address of an image's ELF header.
typedef void (*objc_func_loadImage)(const void *header);
#define OBJC_ADDLOADIMAGEFUNC_DEFINED 1
/// Calls `function` for each Objective-C image that is loaded, and for each that loads later.
OBJC_EXPORT void objc_addLoadImageFunc(objc_func_loadImage function);

/// Stands for the classes made at run time, in place of an image.
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)

#ifdef __BLOCKS__
/// Calls `block` for each class of an image that passes every filter that is not NULL, until it
/// sets `*stop`. The image is a handle from dlopen, OBJC_DYNAMIC_CLASSES, or NULL for the caller's.
OBJC_EXPORT void objc_enumerateClasses(const void *image, const char *namePrefix,
                                       Protocol *conformingTo, Class subclassing,
                                       void (^block)(Class cls, BOOL *stop))
    __attribute__((not_tail_called));
#endif

#endif
