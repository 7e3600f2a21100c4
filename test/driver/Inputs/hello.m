#import <objc/NSObject.h>
#include <stdio.h>

int main(void) {
  static NSObject *object;
  object = [NSObject new];
  printf("hello from %s\n", object_getClassName(object));
}
