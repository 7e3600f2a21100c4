// Sends in a precompiled Objective-C header are rewritten where it is used.
// RUN: %objc_stock -w -fobjc-weak -x objective-c-header %s -o %t.stock.pch
// RUN: %objc_stock -w -fobjc-weak -include-pch %t.stock.pch -S -emit-llvm %s -o %t.stock.ll
//
// DEFINE: %{ours} = %objc_plugin -fplugin-arg-objcfast-rules=clang -w -fobjc-weak
// RUN: %{ours} -x objective-c-header %s -o %t.ours.pch
// RUN: %{ours} -include-pch %t.ours.pch -S -emit-llvm %s -o %t.ours.ll
// RUN: %python %S/../Inputs/compare_calls.py %t.stock.ll %t.ours.ll

#ifndef PRECOMPILED
#define PRECOMPILED
#include "../Inputs/places.h"
#else
id uses_header(void) { return unused_function(); }
#endif
