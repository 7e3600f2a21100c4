// In the large code model, where calls are bound lazily, a retain that leaves its fast path still
// keeps its caller's registers. Guards, direct entries and queries work there too.
// REQUIRES: x86_64
// DEFINE: %{large} = -fobjc-arc -fobjc-arc-exceptions -mcmodel=large
// RUN: %check_optimised %{large} -fno-pic -no-pie
// RUN: %cc -O2 %{large} %S/direct-entries.m %S/Inputs/Table.m -o %t && %run %t
// RUN: %cc -O2 %{large} -fno-pic -no-pie %S/queries.m %S/Inputs/Table.m -o %t && %run %t
#include "Inputs/rounds.h"

#define EACH_VALUE(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)
#define LOAD(index) long value##index = in[index];
#define STORE(index) out[index] = value##index;

static __unsafe_unretained id source;
static void *volatile kept;
static volatile long in[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, out[COUNT_OF(in)];

static NOINLINE void copy_around_retain(void) {
  EACH_VALUE(LOAD)
  kept = (__bridge_retained void *)source;
  EACH_VALUE(STORE)
}

int main(void) {
  source = [NSObject class]; // A class is counted on the slow path.
  EACH_ROUND {
    copy_around_retain();
    for (size_t i = 0; i < COUNT_OF(in); i++)
      CHECK_EQ(out[i], in[i]);
  }
}
