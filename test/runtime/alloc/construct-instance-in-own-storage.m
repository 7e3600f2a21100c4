// objc_constructInstance makes an object in zeroed caller memory; objc_destructInstance cleans up
// without freeing.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

static char key;

@interface Cell : NSObject {
@public
  long value;
}
@end
@implementation Cell
- (long)doubled {
  return 2 * value;
}
@end

int main(void) {
  void *storage = calloc(1, class_getInstanceSize([Cell class]));
  Cell *cell = objc_constructInstance([Cell class], storage);
  CHECK(cell == storage && object_getClass(cell) == [Cell class]);
  cell->value = 21;
  id note = [NSObject new];
  objc_setAssociatedObject(cell, &key, note, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  CHECK([cell doubled] == 42);
  CHECK(objc_destructInstance(cell) == storage);
  CHECK([note retainCount] == 1);
  free(storage);
  CHECK(objc_constructInstance([Cell class], NULL) == nil);
  [note release];
  return 0;
}
