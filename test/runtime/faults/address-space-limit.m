// Under ulimit -v, a program starts, uses most of its allowance, learns that memory has run out,
// and carries on once it has released some.
//
// REQUIRES: native
// UNSUPPORTED: sanitized-runtime
// RUN: %cc -O2 %s -o %t && (ulimit -v 65536 && %t)
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-alloc.h>

@interface Link : NSObject {
@public
  Link *next;
  long serial, ballast[29];
}
@end
@implementation Link
@end

static int failures;

static id note_failure(Class cls) {
  failures += cls == [Link class];
  return nil;
}

static long fill_and_empty(void) {
  Link *chain = nil;
  long count = 0;
  for (Link *link; (link = [[Link alloc] init]); chain = link) {
    link->next = chain;
    link->serial = ++count;
  }
  for (long expected = count; chain; expected--) {
    Link *link = chain;
    CHECK_EQ(link->serial, expected);
    chain = link->next;
    [link release];
  }
  return count;
}

int main(void) {
  CHECK_ABORTS("objc: out of memory for an instance of Link", fill_and_empty());
  _objc_setBadAllocHandler(note_failure);
  for (int round = 1; round <= 2; round++) {
    CHECK_LT(48 << 20, fill_and_empty() * 256);
    CHECK_EQ(failures, round);
  }
  return 0;
}
