// An image's classes are found by the name that dladdr gives it, and by any path to its file.
//
// RUN: %enter_scratch && mkdir bin && %cc %s -o bin/program && ln -s bin/program link
// RUN: %run bin/program %t/link && %run ./link %t/bin/../bin/program
// RUN: %if native %{ env PATH=%t/bin program %t/link %}
#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>
#include <objc/NSObject.h>

@interface Own : NSObject
@end
@implementation Own
@end

static unsigned class_count(const char *image) {
  unsigned count;
  free(objc_copyClassNamesForImage(image, &count));
  return count;
}

int main(int argc, char **argv) {
  Dl_info own, root;
  CHECK(class_getImageName([Own class]));
  CHECK(chdir("/") == 0 && dladdr(class_getName([Own class]), &own));
  CHECK_EQ(class_count(own.dli_fname), 1);
  CHECK_EQ(class_count(argv[1]), 1);
  CHECK(dladdr(class_getName([NSObject class]), &root) && class_count(root.dli_fname) > 1);
  CHECK_EQ(class_count("/"), 0);
  return 0;
}
