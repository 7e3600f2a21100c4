// With rules=clang, Objective-C++ makes the same calls as under stock gnustep-2.2.
// RUN: %same_calls %s -std=gnu++20
// RUN: %same_calls %s -std=gnu++20 -fobjc-arc
// RUN: %same_calls %s -std=gnu++20 -fobjc-arc -g -O2 -Xclang -disable-llvm-passes
#include "../Inputs/places-cxx.h"
#include "../Inputs/places.h"
