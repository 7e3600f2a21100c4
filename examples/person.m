// +alloc makes the object. -init only returns it, so all three variables hold the same one.
//
//     objcfast-cc examples/person.m -o person && ./person

#include <objc/NSObject.h>

@interface Person : NSObject
@end

@implementation Person
@end

int main(void) {
  Person *first = [Person alloc];
  Person *second = [first init];
  Person *third = [first init];

  // The description, the object's address, and the variable's.
  NSLog(@"%@--%p--%p", first, first, &first);
  NSLog(@"%@--%p--%p", second, second, &second);
  NSLog(@"%@--%p--%p", third, third, &third);

  [first release];
  return 0;
}
