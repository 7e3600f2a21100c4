// Repeats code for long enough that its sites learn, even among sites that never can.
#pragma once

#import <objc/NSObject.h>
#import <objc/runtime.h>

#include "check.h"

enum { ROUNDS = 3000 };

#define EACH_ROUND for (long round = 0; round < ROUNDS; round++)

/// Returns the implementation that the class had.
static inline IMP replace(Class cls, SEL selector, IMP replacement) {
  Method method = class_getInstanceMethod(cls, selector);
  IMP original = method_getImplementation(method);
  class_replaceMethod(cls, selector, replacement, method_getTypeEncoding(method));
  return original;
}
