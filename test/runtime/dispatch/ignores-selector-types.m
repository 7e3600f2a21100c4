// Dispatch goes by selector name alone: a signedness mismatch finds the override and prints
// nothing.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@interface Shelf : NSObject
@end
@implementation Shelf
- (long)slotAt:(long)index {
  return 1;
}
@end
@interface Rack : Shelf
@end
@implementation Rack
- (long)slotAt:(unsigned long)index {
  return 2;
}
@end
@protocol UnsignedSlots
- (long)slotAt:(unsigned long)index;
@end

int main(void) {
  id shelf = [Shelf new], rack = [Rack new];
  FILE *captured = tmpfile();
  CHECK(captured != NULL);
  int out = dup(1), err = dup(2);
  dup2(fileno(captured), 1);
  dup2(fileno(captured), 2);
  long unsignedToShelf = [(id<UnsignedSlots>)shelf slotAt:0];
  long signedToRack = [(Shelf *)rack slotAt:0];
  fflush(NULL);
  dup2(out, 1);
  dup2(err, 2);
  CHECK(unsignedToShelf == 1);
  CHECK(signedToRack == 2);
  CHECK(lseek(fileno(captured), 0, SEEK_END) == 0);
  [shelf release];
  [rack release];
  return 0;
}
