// Protocols, compiled or made at run time, can be found, searched and adopted.
//
// RUN: %check_program
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

@protocol Base
- (void)required:(NSObject *)object;
@property(class) int shared;
@optional
+ (int)optional;
@property long extra;
@end
@protocol Derived <Base>
@property(readonly) id own;
@end
@protocol Late
@end

#pragma clang diagnostic ignored "-Wprotocol"
#pragma clang diagnostic ignored "-Wobjc-property-implementation"
#pragma clang diagnostic ignored "-Wobjc-protocol-property-synthesis"
@interface Adopter : NSObject <Derived>
@end
@implementation Adopter
@end
@interface Adopter (Later) <Late>
@end
@implementation Adopter (Later)
@end
@interface Heir : Adopter
@end
@implementation Heir
@end

static void conformance(void) {
  CHECK(objc_getProtocol("Base") == @protocol(Base) && !objc_getProtocol("Absent"));
  CHECK(protocol_conformsToProtocol(@protocol(Derived), @protocol(Base)));
  CHECK(!protocol_conformsToProtocol(@protocol(Base), @protocol(Derived)));
  CHECK(class_conformsToProtocol([Adopter class], @protocol(Base)));
  CHECK(class_conformsToProtocol([Adopter class], @protocol(Late)));
  CHECK(class_conformsToProtocol([Heir class], @protocol(Base)));
  CHECK(!class_conformsToProtocol([NSObject class], @protocol(Base)));
  CHECK(!class_conformsToProtocol(Nil, @protocol(Base)) &&
        !class_conformsToProtocol([Heir class], nil));

  unsigned count;
  Protocol **list = class_copyProtocolList([Adopter class], &count);
  CHECK(count == 2 && list[0] == @protocol(Late) && list[1] == @protocol(Derived) && !list[2]);
  free(list);
  CHECK(!class_copyProtocolList([Heir class], &count) && count == 0);

  CHECK(!class_addProtocol([Adopter class], @protocol(Base)));
  CHECK(class_addProtocol([Heir class], @protocol(Derived)));
  CHECK(!class_addProtocol([Heir class], @protocol(Base)));
}

static void members(void) {
  Protocol *derived = @protocol(Derived);
  CHECK_STR(protocol_getMethodDescription(derived, @selector(required:), YES, YES).types,
            "v24@0:8@16");
  CHECK_STR(_protocol_getMethodTypeEncoding(derived, @selector(required:), YES, YES),
            "v24@0:8@\"NSObject\"16");
  CHECK(protocol_getMethodDescription(derived, @selector(optional), NO, NO).name);
  CHECK(!protocol_getMethodDescription(derived, @selector(optional), YES, NO).name);
  CHECK(!protocol_getMethodDescription(derived, @selector(optional), NO, YES).name);
  CHECK(protocol_getProperty(derived, "shared", YES, NO) &&
        !protocol_getProperty(derived, "shared", NO, YES));
  CHECK(protocol_getProperty(derived, "extra", NO, YES) &&
        !protocol_getProperty(derived, "extra", YES, NO));

  unsigned count;
  struct objc_method_description *methods =
      protocol_copyMethodDescriptionList(derived, YES, YES, &count);
  CHECK(count == 1 && sel_isEqual(methods[0].name, @selector(own)) && !methods[1].name);
  free(methods);
  objc_property_t *properties = protocol_copyPropertyList(derived, &count);
  CHECK_EQ(count, 1);
  CHECK_STR(property_getName(properties[0]), "own");
  free(properties);
}

static void made_at_run_time(void) {
  CHECK(!objc_allocateProtocol("Base"));
  char name[] = "Made";
  Protocol *made = objc_allocateProtocol(name);
  name[0] = 'F';
  CHECK(!objc_getProtocol("Made") && !objc_allocateProtocol("Made"));
  protocol_addProtocol(made, made);
  protocol_addProtocol(made, @protocol(Derived));
  protocol_addMethodDescription(made, @selector(first), "v@:", NO, YES);
  protocol_addMethodDescription(made, @selector(second), "i@:", NO, YES);
  protocol_addProperty(made, "size", &(objc_property_attribute_t){"T", "q"}, 1, YES, NO);
  objc_registerProtocol(made);
  protocol_addMethodDescription(made, @selector(tooLate), "v@:", NO, YES);

  CHECK(objc_getProtocol("Made") == made);
  CHECK_STR(object_getClassName(made), "Protocol");
  CHECK(protocol_conformsToProtocol(made, @protocol(Base)) &&
        !protocol_conformsToProtocol(made, @protocol(Late)));
  CHECK_STR(protocol_getMethodDescription(made, @selector(second), NO, YES).types, "i@:");
  CHECK(!protocol_getMethodDescription(made, @selector(tooLate), NO, YES).name);
  CHECK_STR(property_getAttributes(protocol_getProperty(made, "size", YES, NO)), "Tq");

  int listed = 0;
  Protocol **all = objc_copyProtocolList(NULL);
  for (Protocol **each = all; *each; each++)
    listed += *each == made || *each == @protocol(Base);
  CHECK_EQ(listed, 2);
  free(all);
}

// There are 2^59 paths to the first of these.
static void many_diamonds(void) {
  Protocol *layers[60];
  for (size_t i = 0; i < COUNT_OF(layers); i++) {
    char name[16];
    snprintf(name, sizeof name, "Layer%zu", i);
    layers[i] = objc_allocateProtocol(name);
    for (size_t parent = 0; parent < i; parent++)
      protocol_addProtocol(layers[i], layers[parent]);
    objc_registerProtocol(layers[i]);
  }
  CHECK(protocol_conformsToProtocol(layers[59], layers[58]));
  CHECK(!protocol_conformsToProtocol(layers[59], @protocol(Base)));
}

RUN_CASES(CASE(conformance), CASE(members), CASE(made_at_run_time), CASE(many_diamonds))
