// An Objective-C++ handler, in a library that brings the C++ library with it.
#include <objc/NSObject.h>

extern "C" int mixed_catch_int(int value) {
  try {
    throw value;
  } catch (int caught) {
    return caught;
  }
}

extern "C" id mixed_catch(void (*body)()) {
  try {
    @try {
      body();
    } @finally {
    }
  } catch (int) {
    return nil;
  } catch (NSString *text) {
    return text;
  }
  return nil;
}
