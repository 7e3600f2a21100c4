// Classes can be listed, and traced to the executable or shared object that defines them.
//
// RUN: %cc -DLIBRARY -shared -fPIC %s -o "%t lib.so"
// RUN: %cc -O2 %s -o %t && %run %t "%t lib.so"
#include "check.h"
#include <dlfcn.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>

@protocol Marked
@end

#ifdef LIBRARY
@interface Remote : NSObject <Marked>
@end
@implementation Remote
@end
#else
@interface LocalBase : NSObject <Marked>
@end
@implementation LocalBase
@end
@interface LocalLeaf : LocalBase
@end
@implementation LocalLeaf
@end
@compatibility_alias Nickname LocalLeaf;

static const char *enumerated(const void *image, const char *prefix, Protocol *protocol,
                              Class above) {
  static char names[256];
  __block char *end = names;
  *end = '\0';
  objc_enumerateClasses(image, prefix, protocol, above, ^(Class cls, BOOL *stop) {
    end = stpcpy(stpcpy(end, class_getName(cls)), " ");
  });
  return names;
}

static unsigned images_heard;
static const void *last_header;
static void hear(const void *header) {
  images_heard++;
  last_header = header;
}

static objc_hook_getImageName previous_hook;
static BOOL name_dynamic_classes(Class cls, const char **name) {
  if (!previous_hook(cls, name))
    *name = "made";
  return YES;
}

static void check_class_list(Class made) {
  unsigned count, seen = 0;
  Class *all = objc_copyClassList(&count), first[2] = {Nil, Nil};
  for (unsigned i = 0; i < count; i++)
    seen += all[i] == made || all[i] == [LocalLeaf class];
  CHECK(seen == 2 && !all[count]);
  CHECK_EQ(objc_getClassList(first, 1), count);
  CHECK(first[0] == all[0] && !first[1]);
  free(all);
}

int main(int argc, char **argv) {
  objc_addLoadImageFunc(hear);
  void *library = dlopen(argv[1], RTLD_NOW);
  CHECK(library != NULL);
  unsigned count;
  const char **names = objc_copyImageNames(&count);
  CHECK_EQ(count, images_heard);
  CHECK_STR(names[count - 1], argv[1]);
  free(names);

  CHECK_STR(class_getImageName(objc_getClass("Remote")), argv[1]);
  const char *executable = class_getImageName([LocalBase class]);
  CHECK_STR(strrchr(executable, '/'), strrchr(argv[0], '/'));
  names = objc_copyClassNamesForImage(executable, &count);
  CHECK_EQ(count, 2);
  CHECK_STR(names[1], "LocalLeaf");
  free(names);
  CHECK(!objc_copyClassNamesForImage("absent", &count) && count == 0);

  Class made = objc_allocateClassPair([LocalLeaf class], "Made", 0);
  CHECK_STR(enumerated(OBJC_DYNAMIC_CLASSES, NULL, nil, Nil), "");
  objc_registerClassPair(made);
  CHECK_STR(enumerated(OBJC_DYNAMIC_CLASSES, NULL, nil, Nil), "Made ");
  CHECK_STR(enumerated(NULL, NULL, @protocol(Marked), Nil), "LocalBase LocalLeaf ");
  CHECK_STR(enumerated(NULL, "LocalB", nil, Nil), "LocalBase ");
  CHECK_STR(enumerated(NULL, NULL, nil, [LocalBase class]), "LocalLeaf ");
  CHECK_STR(enumerated(library, NULL, @protocol(Marked), Nil), "Remote ");
  CHECK_STR(enumerated(last_header, NULL, nil, Nil), "Remote ");
  __block int calls = 0;
  objc_enumerateClasses(NULL, NULL, nil, Nil, ^(Class cls, BOOL *stop) {
    *stop = ++calls;
  });
  CHECK_EQ(calls, 1);
  check_class_list(made);

  CHECK(!class_getImageName(made) && !class_getImageName(Nil));
  objc_setHook_getImageName(name_dynamic_classes, &previous_hook);
  CHECK_STR(class_getImageName(made), "made");
  CHECK_STR(class_getImageName([LocalBase class]), executable);
  return 0;
}
#endif
