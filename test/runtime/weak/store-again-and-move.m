// Storing what a weak variable holds already, or moving it, gives nil once the object is dying.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

enum { VARIABLES = 20 };
static id first[VARIABLES], second[VARIABLES];

@interface Leaving : NSObject
@end
@implementation Leaving
- (void)dealloc {
  CHECK(!objc_storeWeak(&second[0], self) && !second[0]);
  objc_moveWeak(&first[1], &second[1]);
  CHECK(!objc_loadWeakRetained(&first[1]));
  [super dealloc];
}
@end

int main(void) {
  for (int count = 2; count <= VARIABLES; count++) {
    id object = [Leaving new];
    for (int i = 0; i < count; i++) {
      objc_initWeak(&first[i], object);
      CHECK(objc_storeWeak(&first[i], object) == object);
    }
    for (int i = 0; i < count; i++) {
      objc_moveWeak(&second[i], &first[i]);
      CHECK(!first[i] && objc_loadWeakRetained(&second[i]) == object);
      [object release];
    }
    [object release];
    for (int i = 0; i < count; i++)
      CHECK(!first[i] && !second[i]);
  }
}
