// A library's copy of a protocol answers as the one that was loaded first does.
//
// RUN: %cc -DLIBRARY -shared -fPIC -Wl,-Bsymbolic %s -o %t.so
// RUN: %cc %s -o %t && %run %t %t.so
#include <objc/NSObject.h>
#include <objc/runtime.h>

@protocol Shared
- (int)shared;
#ifndef LIBRARY
+ (int)newer;
#endif
@end

#ifdef LIBRARY
@protocol Derived <Shared>
@end

@interface Adopter : NSObject <Derived, Shared>
@end
@implementation Adopter
- (int)shared {
  return 1;
}
@end
#else
#include "check.h"
#include <dlfcn.h>

int main(int argc, char **argv) {
  CHECK(argc == 2 && dlopen(argv[1], RTLD_NOW));
  Protocol *derived = objc_getProtocol("Derived");
  Protocol **parents = protocol_copyProtocolList(derived, NULL);
  CHECK(parents[0] == @protocol(Shared) && !parents[1]);
  free(parents);
  Protocol **adopted = class_copyProtocolList(objc_getClass("Adopter"), NULL);
  CHECK(adopted[0] == derived && adopted[1] == @protocol(Shared) && !adopted[2]);
  free(adopted);
  CHECK_STR(protocol_getMethodDescription(derived, @selector(shared), YES, YES).types, "i16@0:8");
  CHECK_STR(protocol_getMethodDescription(derived, @selector(newer), YES, NO).types, "i16@0:8");
}
#endif
