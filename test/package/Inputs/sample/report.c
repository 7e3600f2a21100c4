// C beside Objective-C in one target, and perhaps compiled by GCC.
#include <objc/runtime.h>
#include <stdio.h>

void report(id object) { printf("hello from %s\n", object_getClassName(object)); }
