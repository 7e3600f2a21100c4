// NSLog writes one stamped line to stderr, needs no pool, and leaves errno alone.
// RUN: %cc -fobjc-arc -O2 %s -o %t && %run %t 2>&1 >/dev/null | FileCheck %s --match-full-lines
#include "check.h"

#include <objc/NSObject.h>

int main(void) {
  errno = ENOENT;
  // CHECK: {{[0-9]+-[0-9]+-[0-9]+ [0-9]+:[0-9]+:[0-9]+\.[0-9]+}} log.m.tmp[{{[0-9]+:[0-9]+}}] 1 é
  NSLog(@"%d %@", 1, @"é");
  CHECK_EQ(errno, ENOENT);
  // CHECK-NEXT: {{.*}}] has its own newline
  NSLog(@"has its own newline\n");
  // CHECK-NEXT: {{.*}}] <NSObject: 0x{{[0-9a-f]+}}>
  NSLog(@"%@", [NSObject new]);
  // CHECK-NEXT: {{.*}}] (null)
  NSString *none = nil;
  NSLog(none, 0);
  return 0;
}
