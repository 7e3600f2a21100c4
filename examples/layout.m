// A bare object is one word, its isa, after a word for its reference count. So objects that are
// made in a row lie 16 bytes apart.
//
//     objcfast-cc examples/layout.m -o layout && ./layout

#include <objc/NSObject.h>

int main(void) {
  NSObject *first = [NSObject alloc];
  NSObject *second = [NSObject alloc];
  NSObject *third = [NSObject alloc];

  NSLog(@"instance size: %zu bytes", class_getInstanceSize([NSObject class]));
  NSLog(@"%@", first);
  NSLog(@"%@, %td bytes on", second, (intptr_t)second - (intptr_t)first);
  NSLog(@"%@, %td bytes on", third, (intptr_t)third - (intptr_t)second);

  [first release];
  [second release];
  [third release];
  return 0;
}
