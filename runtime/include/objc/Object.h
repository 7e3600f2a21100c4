// The root class of the runtime's own objects. Programs derive from NSObject instead.
#ifndef OBJCFAST_OBJECT_H
#define OBJCFAST_OBJECT_H

#include <objc/runtime.h>

#ifdef __OBJC__
OBJC_ROOT_CLASS
@interface Object {
  Class isa;
}
@end
#endif

#endif
