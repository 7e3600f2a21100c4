#include "Task.h"
#include "Scheduler.h"

@implementation Task
- (instancetype)initWithPriority:(int)priority target:(int)target {
  if ((self = [super init])) {
    _priority = priority;
    _target = target;
    _inbox = [[Queue alloc] init];
    _state = [Ready sharedState];
  }
  return self;
}
- (State *)handle:(Packet *)packet {
  return [Ready sharedState];
}
- (State *)run {
  Packet *packet = [self.inbox dequeue];
  return packet ? [self handle:packet] : [Waiting sharedState];
}
@end

@implementation Source {
  unsigned _seed;
}
- (State *)run {
  Scheduler *scheduler = self.scheduler;
  _seed = _seed * 1664525 + 1013904223 + self.identifier;
  [scheduler send:[Packet packetWithPayload:_seed >> 8 created:scheduler.time] to:self.target];
  return _seed >> 30 ? [Ready sharedState]
                     : [Sleeping stateUntil:scheduler.time + 1 + (_seed >> 12) % 4];
}
@end

@implementation Router
- (State *)handle:(Packet *)packet {
  [self.scheduler send:packet to:self.target + (packet.payload >> 4) % 4];
  return [super handle:packet];
}
@end

@implementation Worker
- (State *)handle:(Packet *)packet {
  unsigned result = (packet.payload * 2654435761u + self.identifier) >> 7;
  [self.scheduler send:[packet packetWithPayload:result] to:self.target];
  return result % 16 ? [super handle:packet] : [Sleeping stateUntil:self.scheduler.time + 2];
}
@end

@implementation Batcher
- (State *)run {
  if (self.inbox.count < 3)
    return [Waiting sharedState];
  Packet *first = [self.inbox dequeue], *second = [self.inbox dequeue],
         *third = [self.inbox dequeue];
  [self.scheduler send:[first packetWithPayload:first.payload ^ (second.payload + third.payload)]
                    to:self.target];
  return [Ready sharedState];
}
@end

@implementation Checker
- (State *)handle:(Packet *)packet {
  if (packet.payload % 5 == 0 && packet.hops < 12)
    [self.scheduler send:packet to:self.target];
  else
    [self.scheduler retire:packet];
  return [super handle:packet];
}
@end
