// A template's sends are reported for each instance, and a default argument's where it is written.
// RUN: %emit_ir -Rpass=objcfast -Rpass-missed=objcfast -Xclang -verify -fobjc-runtime=gnustep-2.2 > /dev/null
#include "../Inputs/Root.h"

// expected-remark@+2 {{'alloc' rewritten to objc_alloc}}
// expected-remark@+1 {{'alloc' not rewritten}}
template <typename T> id make(T receiver) { return [receiver alloc]; }

void with_default(id object = [Root new]); // expected-remark {{'new' rewritten}}

struct Holder {
  id object = [Root class]; // expected-remark {{'class' rewritten}}
};

@interface Direct : Root
+ (id)self __attribute__((objc_direct));
@end

void uses(Class cls, id object) {
  make(cls);
  make(object);
  with_default();
  Holder holder;
  [Direct self]; // expected-remark {{'self' not rewritten: the method is direct}}
}
