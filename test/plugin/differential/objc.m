// With rules=clang, Objective-C makes the same calls as under stock gnustep-2.2.
// RUN: %same_calls %s
// RUN: %same_calls %s -fobjc-arc
// RUN: %same_calls %s -fobjc-arc -fobjc-arc-exceptions -g --target=aarch64-linux-gnu
// RUN: %same_calls %s -fobjc-arc -O2 -Xclang -disable-llvm-passes
#include "../Inputs/places.h"
