// Sends are rewritten however the compiler is asked to generate code.
// DEFINE: %{check} = llvm-nm %t/out.o | FileCheck %s --implicit-check-not=objc_msgSend
// DEFINE: %{compile} = %objc_plugin -fplugin-arg-objcfast-no-inline -c %s -o %t/out.o
// RUN: rm -rf %t && mkdir %t
// RUN: %{compile} -save-temps=obj && %{check}
// RUN: %{compile} -fno-integrated-cc1 -O2 -g && %{check}
// RUN: %{compile} -flto=thin -O2 && %{check}
// RUN: %{compile} -fprofile-instr-generate -fcoverage-mapping && %{check}
// RUN: %{compile} -fsanitize=address,undefined && %{check}
// RUN: %{compile} -fopenmp && %{check}
// RUN: %{compile} -fvisibility=hidden -fno-pic -femit-all-decls && %{check}
// CHECK: U objc_alloc_init
#include "Inputs/Root.h"

void make(Class cls, int flag) {
#pragma omp parallel for
  for (int i = 0; i < 2; i++)
    use(flag ? [[Root alloc] init] : [cls allocWithZone:(use(flag ? cls : nil), (Zone *)0)]);
}
