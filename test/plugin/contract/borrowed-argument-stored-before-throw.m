// An argument that a method stores before @throw is still owned by the ivar afterwards, under plain
// ARC.
// RUN: %check_optimised -fobjc-arc
#import <objc/NSObject.h>

#include "check.h"

static long deallocs;
static id problem;
@interface Request : NSObject
@property(nonatomic) long size;
@end
@implementation Request
- (void)dealloc {
  deallocs++;
}
@end

static volatile long sink;

static NOINLINE void log_request(Request *request) { sink += request.size; }

@interface Server : NSObject
@property(nonatomic, strong) Request *lastRejected;
@end
@implementation Server
- (void)handle:(Request *)request {
  for (int i = 0; i < 3; i++)
    log_request(request);
  if (request.size > 100) {
    _lastRejected = request;
    {
      Request *culprit = request;
      log_request(culprit);
      log_request(culprit);
    }
    @throw problem;
  }
  log_request(request);
}
@end

int main(void) {
  problem = [NSObject new];
  Server *server = [Server new];
  for (long i = 0; i < 1000; i++) {
    Request *request = [Request new];
    request.size = i == 999 ? 500 : 1;
    @try {
      [server handle:request];
    } @catch (id e) {
    }
  }
  CHECK_EQ(deallocs, 999);
  CHECK_EQ(server.lastRejected.size, 500);
}
