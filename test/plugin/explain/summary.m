// objcfast-explain prints one line for each send, with the decision that mattered most.
// RUN: objcfast-explain %s -O2 -fobjc-arc | FileCheck %s --implicit-check-not=summary.m
#include <objc/NSObject.h>

@interface Cell : NSObject
@property(nonatomic) Cell *next;
@end

// ARC's counting has no line of its own.
// CHECK: summary.m:[[@LINE+3]]:18: {{.*}}next{{.*}}, behind a guard{{$}}
Cell *last(Cell *cell) {
  for (Cell *next;; cell = next)
    if (!(next = [cell next]))
      return cell;
}

// Both are in the macro's column.
// CHECK-NEXT: summary.m:[[@LINE+3]]:{{.*}}objc_opt_class
// CHECK-NEXT: summary.m:[[@LINE+2]]:{{.*}}: {{.*}}'hash'
#define HASH_OF_CLASS(object) [[object class] hash]
long hash(id object) { return HASH_OF_CLASS(object); }

@interface Point : NSObject
@end
@implementation Point
@end

// An allocation's line takes the place of its send's.
// CHECK-NEXT: summary.m:[[@LINE+3]]:{{.*}}: this Point is not allocated{{$}}
void churn(int count) {
  while (count--)
    (void)[Point new];
}

// CHECK-NEXT: Sends: {{[0-9]}} optimised, {{.*}} Allocations: 1 removed, 0 kept.
