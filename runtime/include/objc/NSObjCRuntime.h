// The integer types of <objc/NSObject.h>. This header alone does not bring in the root library.
#ifndef OBJCFAST_NSOBJCRUNTIME_H
#define OBJCFAST_NSOBJCRUNTIME_H

#include <objc/objc-types.h>

typedef intptr_t NSInteger;
typedef uintptr_t NSUInteger;

#ifndef NSIntegerMax
#define NSIntegerMax INTPTR_MAX
#define NSIntegerMin INTPTR_MIN
#define NSUIntegerMax UINTPTR_MAX
#endif

#ifndef NS_DESIGNATED_INITIALIZER
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#endif

#endif
