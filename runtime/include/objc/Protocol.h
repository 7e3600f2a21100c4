// The class of protocol objects. Inspect them with the protocol_ functions. The root library puts
// it below NSObject.
#ifndef OBJCFAST_PROTOCOL_H
#define OBJCFAST_PROTOCOL_H

#include <objc/Object.h>

#ifdef __OBJC__
@interface Protocol : Object
@end
#endif

#endif
