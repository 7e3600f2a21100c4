// A for-in loop visits every batch, and notices a collection that changes under it.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

typedef struct {
  unsigned long state;
  id *items;
  unsigned long *mutations, spare[5];
} State;

enum { LENGTH = 100 };

@interface Repeater : NSObject {
@public
  unsigned long mutations;
}
@end
@implementation Repeater
- (NSUInteger)countByEnumeratingWithState:(State *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)capacity {
  NSUInteger count = 0;
  for (; count < capacity && state->state < LENGTH; state->state++)
    buffer[count++] = self;
  state->items = buffer;
  state->mutations = &mutations;
  return count;
}
@end

static int visits(Repeater *repeater, int mutate_at) {
  int count = 0;
  for (Repeater *each in repeater)
    each->mutations += ++count == mutate_at;
  return count;
}

static void throw_collection(id collection) { @throw collection; }

int main(void) {
  Repeater *repeater = [[Repeater new] autorelease];
  CHECK_EQ(visits(repeater, -1), LENGTH);
  CHECK_EQ(visits(nil, -1), 0);
  CHECK_ABORTS("was mutated while it was being enumerated", visits(repeater, 20));
  objc_setEnumerationMutationHandler(throw_collection);
  @try {
    visits(repeater, 20);
  } @catch (Repeater *thrown) {
    return thrown != repeater;
  }
  return 1;
}
