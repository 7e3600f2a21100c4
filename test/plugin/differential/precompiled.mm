// Sends in a precompiled header are rewritten where it is used, whoever compiled the header.
// RUN: %objc_stock -std=gnu++20 -w -fobjc-arc -x objective-c++-header %s -o %t.stock.pch
// RUN: %objc_stock -std=gnu++20 -w -fobjc-arc -include-pch %t.stock.pch -S -emit-llvm %s -o %t.stock.ll
//
// DEFINE: %{ours} = %objc_plugin -fplugin-arg-objcfast-rules=clang -std=gnu++20 -w -fobjc-arc
// RUN: %{ours} -x objective-c++-header %s -o %t.ours.pch
// RUN: %{ours} -include-pch %t.ours.pch -S -emit-llvm %s -o %t.ours.ll
// RUN: %python %S/../Inputs/compare_calls.py %t.stock.ll %t.ours.ll
//
// RUN: %{ours} -fobjc-runtime=gnustep-2.2 -include-pch %t.stock.pch -S -emit-llvm %s -o %t.mixed.ll
// RUN: %python %S/../Inputs/compare_calls.py %t.stock.ll %t.mixed.ll

#ifndef PRECOMPILED
#define PRECOMPILED
#include "../Inputs/places-cxx.h"
#include "../Inputs/places.h"
#else
void uses_header(void) {
  with_default();
  Outer outer;
  use(unused_function());
  use(function_template<Leaf>());
  use(ClassTemplate<Leaf>().get());
  constant_block();
}
#endif
