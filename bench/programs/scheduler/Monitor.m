#include "Monitor.h"

@implementation Monitor
- (void)scheduler:(Scheduler *)scheduler didRetirePacket:(Packet *)packet {
  self.total =
      (self.total * 31 + packet.payload + packet.hops * (scheduler.time - packet.created)) %
      1000000007;
}
- (void)schedulerDidBecomeIdle:(Scheduler *)scheduler {
  self.total += 7;
}
@end

@implementation Policer
- (void)scheduler:(Scheduler *)scheduler willRunTask:(Task *)task {
  self.total += task.identifier;
}
- (BOOL)scheduler:(Scheduler *)scheduler shouldDeliverPacket:(Packet *)packet toTask:(Task *)task {
  return task.inbox.count < 4;
}
@end
