// C and C++ without selectors compile as without the plugin, whatever the runtime and target.
// DEFINE: %{compile} = %clang -O2 --target=i686-linux-gnu -S -emit-llvm
// RUN: %{compile} %s -o %t.stock.ll
// RUN: %{compile} %s -fplugin=%plugin -o - | diff %t.stock.ll -
// RUN: %{compile} -x c++ %s -o %t.stock.ll
// RUN: %{compile} -x c++ %s -fplugin=%plugin -o - | diff %t.stock.ll -

void *objc_alloc(void *cls);
void objc_release(void *object);

void churn(void *cls) { objc_release(objc_alloc(cls)); }
