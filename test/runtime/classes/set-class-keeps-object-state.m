// object_setClass keeps an object's retain count, weak references and associations.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-arc.h>
#include <objc/runtime.h>

static char key;

@interface Model : NSObject
@end
@implementation Model
- (int)observed {
  return 0;
}
@end
@interface ObservedModel : Model
@end
@implementation ObservedModel
- (int)observed {
  return 1;
}
@end

int main(void) {
  Model *model = [[Model new] retain];
  id note = [NSObject new], slot;
  objc_initWeak(&slot, model);
  objc_setAssociatedObject(model, &key, note, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  CHECK([model observed] == 0);
  object_setClass(model, [ObservedModel class]);
  CHECK([model observed] == 1 && [model retainCount] == 2);
  @autoreleasepool {
    CHECK(objc_getAssociatedObject(model, &key) == note);
  }
  [model release];
  [model release];
  CHECK(objc_loadWeakRetained(&slot) == nil);
  CHECK([note retainCount] == 1);
  [note release];
  return 0;
}
