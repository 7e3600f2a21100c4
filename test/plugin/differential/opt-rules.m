// Where an objc_opt_ call replaces a send, ARC does exactly what it did around the send. The
// macros put an owned result, then an unowned one, in every place.
// DEFINE: %{emit} = -w -fobjc-arc -S -emit-llvm %s
// DEFINE: %{as_sends} = sed -E 's/@objc_opt_([a-zA-Z]+)\(/@objc_msgSend(@.objc_selector_\1, /; s/(@"?.objc_selector_[a-zA-Z]+)[_:]+/\1 /g'
// DEFINE: %{compare} = %python %S/../Inputs/compare_calls.py %t.stock.ll %t.ours.ll
//
// RUN: %objc_stock %{emit} -Dalloc=new -o - | %{as_sends} > %t.stock.ll
// RUN: %objc_plugin %{emit} -Dalloc=new -o %t.ll && grep -q @objc_opt_new %t.ll
// RUN: %{as_sends} %t.ll > %t.ours.ll && %{compare}
//
// RUN: %objc_stock %{emit} -Dalloc=self -o - | %{as_sends} > %t.stock.ll
// RUN: %objc_plugin %{emit} -Dalloc=self -o %t.ll && grep -q @objc_opt_self %t.ll
// RUN: %{as_sends} %t.ll > %t.ours.ll && %{compare}
#include "../Inputs/places.h"
