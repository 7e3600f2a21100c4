// A file's room to grow goes to its hottest sends, and the remarks name those left out.
// RUN: %optimise -Rpass=objcfast -Rpass-missed=objcfast 2>&1 > /dev/null | FileCheck %s
// RUN: %optimise -DROOM -Rpass-missed=objcfast 2>&1 > /dev/null | not grep 'no guard'
#include "../Inputs/Root.h"
#ifdef ROOM
#include "Inputs/room.h"
#endif

#define TIMES_4(code) code code code code

void straight(Root **roots) {
  // CHECK-DAG: [[@LINE+1]]:{{[0-9]+}}: remark: no guard for the send of 'setValue:': hotter code has used up the room to grow
  TIMES_4(TIMES_4(roots[0].value = 1;))
}

int looping(Root **roots, int count) {
  int sum = 0;
  // CHECK-DAG: [[@LINE+2]]:{{[0-9]+}}: remark: the send of 'value' uses the ivar directly
  for (int i = 0; i < count; i++)
    sum += roots[i].value;
  return sum;
}
