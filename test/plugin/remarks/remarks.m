// -Rpass and -Rpass-missed report each decision at its send, without -g.
// DEFINE: %{both} = -Rpass=objcfast -Rpass-missed=objcfast -fplugin-arg-objcfast-no-inline
// RUN: %emit_ir %{both} -Xclang -verify=expected-done,expected-missed > /dev/null
// RUN: %emit_ir %{both} -Xclang -verify=expected-done,expected-missed -fobjc-arc -O2 > /dev/null
// RUN: %emit_ir %{both} -Xclang -verify=expected-done,expected-missed -fobjc-runtime=gnustep-2.2 -g -gno-column-info > /dev/null
// RUN: %emit_ir -Rpass=objcfast -Xclang -verify=expected-done > /dev/null
// RUN: %emit_ir -Rpass-missed=objcfast -Xclang -verify=expected-missed > /dev/null
// RUN: %emit_ir -Rpass=inline -Xclang -verify=none > /dev/null
// none-no-diagnostics
#include "../Inputs/Root.h"

#define USE_TWICE(object) (use(object), use(object))

void rewritten(void) {
  // expected-done-remark@+1 {{'alloc' rewritten to objc_alloc: the receiver is a class}}
  use([Root alloc]);
  use([[Root alloc] init]); // expected-done-remark {{'init' rewritten to objc_alloc_init}}
  use([[Root alloc] initWithValue:1]); // expected-done-remark {{'alloc' rewritten}}
  use(Root.new);                       // expected-done-remark {{'new' rewritten to objc_opt_new}}
  USE_TWICE([Root new]);               // expected-done-remark {{'new' rewritten}}
  ^{
    use([Root class]); // expected-done-remark {{'class' rewritten to objc_opt_class}}
  }();
}

void kept(id object, Zone *zone) {
  // expected-missed-remark@+1 {{'allocWithZone:' not rewritten: the zone is not a constant null pointer}}
  use([Root allocWithZone:zone]);
  // expected-missed-remark@+2 {{'alloc' not rewritten: the receiver is neither a class name nor of type Class}}
  // expected-missed-remark@+1 {{'init' not rewritten: the 'alloc' before it cannot be rewritten}}
  use([[object alloc] init]);
}

@interface Leaf : Root
@end
@implementation Leaf
+ (instancetype)alloc {
  return [super alloc]; // expected-missed-remark {{it is sent to super}}
}
- (instancetype)init {
  return [super init];
}
@end

static inline id never_emitted(void) { return [Root alloc]; }
