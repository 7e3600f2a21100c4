// Decisions go to the optimisation record, and asking for them does not change the code.
// RUN: %objc_plugin -c %s -o %t.o -fsave-optimization-record -foptimization-record-file=%t.yaml
// RUN: FileCheck %s < %t.yaml
// RUN: %objc_plugin -c %s -o %t.quiet.o
// RUN: llvm-objdump -dr - < %t.o > %t.s
// RUN: llvm-objdump -dr - < %t.quiet.o | diff %t.s -
#include "../Inputs/Root.h"

// CHECK: --- !Passed
// CHECK-NEXT: Pass: objcfast
// CHECK-NEXT: Name: Rewritten
// CHECK-NEXT: DebugLoc: { File: {{.*}}record.m
// CHECK: Line: [[@LINE+4]],{{[[:space:]]+}}Column: 25
// CHECK-NEXT: Function: named
// CHECK: Selector: alloc
// CHECK: EntryPoint: objc_alloc
id named(void) { return [Root alloc]; }

// CHECK: --- !Missed
// CHECK-NEXT: Pass: objcfast
// CHECK-NEXT: Name: Kept
// CHECK: Function: untyped
// CHECK: Reason: the receiver is neither
id untyped(id cls) { return [cls alloc]; }
