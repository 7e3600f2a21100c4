// A weak load that races with the last release gives nil or an object whose -dealloc has not begun.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

enum { Rounds = 100000 };
static id slot;
static _Atomic int done, deallocs;

@interface Brief : NSObject {
@public
  _Atomic int alive;
}
@end
@implementation Brief
- (void)dealloc {
  alive = 0;
  deallocs++;
  [super dealloc];
}
@end

static void *reader(void *unused) {
  while (!done) {
    Brief *seen = objc_loadWeakRetained(&slot);
    CHECK(!seen || seen->alive == 1);
    [seen release];
  }
  return NULL;
}

int main(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, reader, NULL) == 0);
  for (int i = 0; i < Rounds; i++) {
    Brief *brief = [Brief new];
    brief->alive = 1;
    objc_storeWeak(&slot, brief);
    [brief release];
  }
  done = 1;
  pthread_join(thread, NULL);
  CHECK(deallocs == Rounds);
  return 0;
}
