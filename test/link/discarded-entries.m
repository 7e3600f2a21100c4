// The sections' bounds exist even when the optimiser removes the image's only literal and protocol.
// RUN: %enter_scratch
// RUN: %objc_plugin -O2 -c %s -o plugin.o
// RUN: %each_linker %clang plugin.o %bare_libraries
// RUN: %objc_stock -O2 -c %s -o stock.o
// RUN: %each_linker %cc stock.o
// RUN: not %clang stock.o %bare_libraries -o stock 2>&1 | FileCheck %s
// CHECK: __start___objc_
#import <objc/NSObject.h>

@protocol Unused
@end

static void ignore(id object) { (void)object; }

int main(void) {
  ignore(@"too long to be a tagged pointer");
  ignore(@protocol(Unused));
}
