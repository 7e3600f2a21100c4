// Backtraces pass through objc_msgSend and +initialize, and in a debug build of the runtime every
// step of the alloc path takes a breakpoint.
//
// REQUIRES: native, gdb
// UNSUPPORTED: sanitized-runtime
// DEFINE: %{gdb} = gdb -nx -batch
// RUN: %cc -g %s -o %t
// RUN: %{gdb} -ex 'break initializing' -ex run -ex backtrace %t 2>&1 | FileCheck %s
//
// RUN: cmake -S %root -B %t.debug -DCMAKE_BUILD_TYPE=Debug > /dev/null
// RUN: cmake --build %t.debug --target objc > /dev/null
// RUN: %{gdb} -ex 'set environment LD_LIBRARY_PATH %t.debug/lib/objcfast' -ex 'break warmed_up' -ex run \
// RUN:   -ex 'break callAlloc' -ex 'break instanceSize' -ex 'break _objc_rootAllocWithZone' \
// RUN:   -ex 'break _class_createInstanceFromZone' -ex 'break initInstanceIsa' \
// RUN:   -ex c -ex c -ex c -ex c -ex c -ex backtrace %t 2>&1 | FileCheck %s --check-prefix=STEPS
//
// CHECK: #0 initializing
// CHECK: {{send_.*}}.S:
// CHECK: callAlloc
// CHECK: in main () at {{.*}}gdb-breakpoints.m:
//
// STEPS:      Breakpoint {{.*}}, callAlloc
// STEPS:      Breakpoint {{.*}}, _objc_rootAllocWithZone
// STEPS:      Breakpoint {{.*}}, _class_createInstanceFromZone
// STEPS:      Breakpoint {{.*}}, instanceSize
// STEPS:      #0 {{.*}}initInstanceIsa
// STEPS-NEXT: _class_createInstanceFromZone
// STEPS-NEXT: _objc_rootAllocWithZone
// STEPS-NEXT: callAlloc
// STEPS:      objc_alloc_init (
// STEPS-NEXT: in main
#include <objc/NSObject.h>

static void initializing(void) {}
static void warmed_up(void) {}

@interface Person : NSObject
@end
@implementation Person
+ (void)initialize {
  initializing();
}
@end

int main(void) {
  [[[Person alloc] init] release];
  warmed_up();
  [[[Person alloc] init] release];
  return 0;
}
