// The driver links the root library only into programs that take something from it.
// RUN: %cc -DOWN_ROOT %s -o %t.own && %run %t.own
// RUN: llvm-readelf --needed-libs %t.own | FileCheck --implicit-check-not=objcfast-root %s
// RUN: %cc -DOWN_ROOT -DLIBRARY -fPIC -shared %s -o %t.so
// RUN: %cc -DFOREIGN_ROOT %s %t.so -o %t.foreign && %run %t.foreign
// RUN: llvm-readelf --needed-libs %t.foreign | FileCheck --implicit-check-not=objcfast-root %s
// RUN: %cc %s -o %t.ours && %run %t.ours
// RUN: llvm-readelf --needed-libs %t.ours | FileCheck --check-prefix=OURS %s
// CHECK: libobjc.so.4.6
// OURS: libobjcfast-root.so
#if defined(OWN_ROOT) || defined(FOREIGN_ROOT)
__attribute__((objc_root_class))
@interface NSObject {
  Class isa;
}
+ (id)self;
@end
#else
#import <objc/NSObject.h>
#endif

#ifdef OWN_ROOT
@implementation NSObject
+ (id)self {
  return self;
}
@end
#endif

#ifndef LIBRARY
int main(void) { return [NSObject self] ? 0 : 1; }
#endif
