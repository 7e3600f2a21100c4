// Plain Objective-C handlers, for C++ code to throw through.
#include <objc/runtime.h>

int finals;

void objc_finally(void (*body)(void)) {
  @try {
    body();
  } @finally {
    finals++;
  }
}

/// The object that `body` throws, or nil if it throws something else.
id objc_catch(void (*body)(void)) {
  @try {
    body();
  } @catch (id object) {
    return object;
  } @catch (...) {
    return nil;
  }
  __builtin_trap();
}

void objc_rethrow(void (*body)(void)) {
  @try {
    body();
  } @catch (...) {
    @throw;
  }
}
