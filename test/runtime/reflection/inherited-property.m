// A property's name cannot be added again below the class that has it, but can be given other
// attributes there.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-class.h>

@interface Parent : NSObject
@property int age;
@end
@implementation Parent
@end

static const char *attributes_in(Class cls) {
  return property_getAttributes(class_getProperty(cls, "age"));
}

int main(void) {
  Class child = objc_allocateClassPair([Parent class], "Child", 0);
  objc_property_attribute_t type = {"T", "d"};
  CHECK(!class_addProperty(child, "age", &type, 1));
  CHECK(class_addProperty(object_getClass(child), "age", &type, 1));
  class_replaceProperty(child, "age", &type, 1);
  CHECK_STR(attributes_in(child), "Td");
  CHECK_STR(attributes_in([Parent class]), "Ti,V_age");
  objc_registerClassPair(child);
  CHECK_STR(attributes_in(objc_duplicateClass(child, "Twin", 0)), "Td");
  return 0;
}
