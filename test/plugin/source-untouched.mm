// Sema never sees a rewritten send, so diagnostics, and whatever does not generate code, are the
// same as without the plugin, but for the note that says how to get Foundation.
// DEFINE: %{stock} = %clang -fobjc-runtime=gnustep-2.0 -fblocks -std=c++20 -fobjc-arc -Weverything %s
// DEFINE: %{ours} = %{stock} -fplugin=%plugin
// RUN: %{stock} -c -o %t.o 2> %t.stock
// RUN: %{ours} -c -o %t.o 2>&1 | diff %t.stock -
// RUN: not %{stock} -DERRORS -c -o %t.o 2> %t.stock
// RUN: not %{ours} -DERRORS -c -o %t.o 2> %t.ours
// RUN: grep -v 'is in Foundation' %t.ours | diff %t.stock -
// RUN: FileCheck %s < %t.ours
// RUN: %{stock} -w -fsyntax-only -Xclang -ast-print > %t.stock
// RUN: %{ours} -w -fsyntax-only -Xclang -ast-print | diff %t.stock -
// RUN: %{stock} -E > %t.stock
// RUN: %{ours} -E | diff %t.stock -
#include "Inputs/Root.h"

void take(id object, unsigned number);
constexpr bool sends(bool really) { return really && [Root alloc]; }

template <typename T> auto shares_nodes() {
  [[Root alloc] init];
  __weak id gone = [Root new];
  take([Root alloc], [Root new].value);
  return sizeof(T);
}

auto first = shares_nodes<int>();
auto second = shares_nodes<char>();

#ifdef ERRORS
// CHECK: error: static assertion expression is not an integral constant expression
// CHECK: note: subexpression not valid in a constant expression
static_assert(sends(true));
// CHECK: error: use of undeclared identifier 'objc_alloc'
id undeclared() { return objc_alloc([Root class]); }
id broken() { return [[Missing alloc] init] ?: [Root allocWithZone:missing]; }
#endif
