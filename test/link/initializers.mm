// C++ initialisers find the image's classes loaded, even those of a file that is linked earlier.
// RUN: %enter_scratch
// RUN: %bare_cc -x c++ -O2 -flto -c %s -o first.o
// RUN: %bare_cc -O2 -flto -c %s -o second.o
// RUN: %each_linker %clangxx -flto first.o second.o %bare_libraries
#include <objc/runtime.h>

static const bool found_class = objc_lookUpClass("Late") != nullptr;

#ifdef __OBJC__
#import <objc/NSObject.h>

@interface Late : NSObject
@end

@implementation Late
@end

bool second_file_found_class() { return found_class; }
#else
bool second_file_found_class();

int main() { return found_class && second_file_found_class() ? 0 : 1; }
#endif
