// Properties, declared or added at run time, can be found, and their attributes taken apart.
//
// RUN: %check_program -fobjc-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

template <class A, class B> struct Pair {
  A first;
  B second;
};

@interface Holder : NSObject
@property(nonatomic, weak, getter=boss) NSObject *owner;
@property Pair<int, float> pair;
@property(class, readonly) int total;
@end
@implementation Holder
+ (int)total {
  return 0;
}
@end
@interface Heir : Holder
@end
@implementation Heir
@end

static void check_value(objc_property_t property, const char *name, const char *expected) {
  char *value = property_copyAttributeValue(property, name);
  CHECK_STR(value, expected);
  free(value);
}

static void declared() {
  objc_property_t owner = class_getProperty([Heir class], "owner");
  CHECK_STR(property_getAttributes(owner), "T@\"NSObject\",W,N,Gboss,V_owner");
  check_value(owner, "G", "boss");
  check_value(owner, "W", "");
  CHECK(!property_copyAttributeValue(owner, "R") && !property_copyAttributeValue(owner, "Gb"));
  CHECK(!class_getProperty([Heir class], "total") &&
        class_getProperty(object_getClass([Heir class]), "total"));

  unsigned count;
  CHECK(!class_copyPropertyList([Heir class], &count) && count == 0);
  free(class_copyPropertyList([Holder class], &count));
  CHECK_EQ(count, 2);
}

static void comma_in_a_type() {
  unsigned count;
  objc_property_attribute_t *list =
      property_copyAttributeList(class_getProperty([Holder class], "pair"), &count);
  CHECK(count == 2 && !list[2].name);
  CHECK_STR(list[0].value, "{Pair<int, float>=if}");
  CHECK_STR(list[1].name, "V");
  CHECK_STR(list[1].value, "_pair");
  free(list);
}

static void added_and_replaced() {
  Class made = objc_allocateClassPair(class_getSuperclass([Holder class]), "Made", 0);
  const objc_property_attribute_t attributes[] = {
      {"T", "{Broken"}, {"N", nullptr}, {"long name", "x"}};
  CHECK(class_addProperty(made, "owner", attributes, 3));
  CHECK(!class_addProperty(made, "owner", attributes, 1));
  objc_property_t added = class_getProperty(made, "owner");
  const char *before = property_getAttributes(added);
  check_value(added, "T", "{Broken");
  check_value(added, "long name", "x");

  class_replaceProperty(made, "owner", attributes + 1, 1);
  class_replaceProperty(made, "bare", nullptr, 0);
  CHECK_STR(before, "T{Broken,N,\"long name\"x");
  CHECK_STR(property_getAttributes(added), "N");
  CHECK_STR(property_getAttributes(class_getProperty(made, "bare")), "");
  CHECK(!property_copyAttributeList(class_getProperty(made, "bare"), nullptr));
  objc_disposeClassPair(made);
}

RUN_CASES(CASE(declared), CASE(comma_in_a_type), CASE(added_and_replaced))
