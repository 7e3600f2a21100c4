// Every receiver is a stand-in that forwards all its messages.
#include "../wrong-guess.h"

@interface StandIn : NSObject
@property(nonatomic, strong) Account *target;
@end

@implementation StandIn
- (id)forwardingTargetForSelector:(SEL)selector {
  return _target;
}
@end

int main(void) {
  for (int i = 0; i < ACCOUNTS; i++) {
    StandIn *standIn = [StandIn new];
    standIn.target = [Account new];
    accounts[i] = (Account *)standIn;
  }
  return measure(transfer, 500000);
}
