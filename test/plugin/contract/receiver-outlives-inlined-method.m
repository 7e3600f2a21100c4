// A receiver outlives its method, even one that drops the only other reference and calls nothing.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>

#include "check.h"

static int slots[4]; // A handle table: -dealloc gives the slot back.
@interface Ticket : NSObject {
@public
  int _index, _uses;
}
- (int)redeem;
@end

@interface Desk : NSObject {
@public
  Ticket *_current;
}
@property(nonatomic) Ticket *current;
@end
@implementation Desk
@end

static Desk *desk;
@implementation Ticket
- (void)dealloc {
  slots[_index] = -1;
}
- (int)redeem {
  int index = _index;
  desk->_current = nil;
  return slots[index];
}
@end

static NOINLINE void issue(void) {
  desk->_current = [Ticket new];
  desk->_current->_index = 1;
  slots[1] = 42;
}

static NOINLINE int redeem(void) {
  Ticket *ticket = desk.current;
  ticket->_uses++;
  return [ticket redeem];
}

int main(void) {
  int wrong = 0;
  desk = [Desk new];
  for (int i = 0; i < 1000; i++) {
    issue();
    wrong += redeem() != 42;
  }
  CHECK_EQ(wrong, 0);
}
