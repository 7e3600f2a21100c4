// A retain count far beyond any inline field comes back down exactly, and the weak reference then
// clears.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

enum { Extra = 1200000 };
static int deallocs;

@interface Popular : NSObject
@end
@implementation Popular
- (void)dealloc {
  deallocs++;
  [super dealloc];
}
@end

int main(void) {
  id object = [Popular new], slot;
  objc_initWeak(&slot, object);
  for (int i = 0; i < Extra; i++)
    objc_retain(object);
  CHECK([object retainCount] == Extra + 1);
  CHECK(objc_loadWeakRetained(&slot) == object);
  for (int i = 0; i < Extra + 1; i++)
    objc_release(object);
  CHECK(deallocs == 0 && [object retainCount] == 1);
  objc_release(object);
  CHECK(deallocs == 1 && objc_loadWeakRetained(&slot) == nil);
  objc_destroyWeak(&slot);
  return 0;
}
