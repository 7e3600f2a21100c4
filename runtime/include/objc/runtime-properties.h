// Declared properties. Part of <objc/runtime.h>.
#ifndef OBJCFAST_RUNTIME_PROPERTIES_H
#define OBJCFAST_RUNTIME_PROPERTIES_H

#include <objc/objc-types.h>

/// The property with this name in the class or a superclass.
OBJC_EXPORT objc_property_t class_getProperty(Class cls, const char *name);
/// The properties of the class and its categories, without inherited ones.
OBJC_EXPORT objc_property_t *class_copyPropertyList(Class cls, unsigned int *outCount);
/// Describes a new property, without making accessors. NO if the class has or inherits one of
/// this name.
OBJC_EXPORT BOOL class_addProperty(Class cls, const char *name,
                                   const objc_property_attribute_t *attributes, unsigned int count);
/// Gives a property new attributes, adding it if need be. A superclass's stays as it is.
OBJC_EXPORT void class_replaceProperty(Class cls, const char *name,
                                       const objc_property_attribute_t *attributes,
                                       unsigned int count);

OBJC_EXPORT const char *property_getName(objc_property_t property);
/// All attributes in one string, such as `T@"NSString",C,N,V_name`.
OBJC_EXPORT const char *property_getAttributes(objc_property_t property);
/// The attributes one by one. Freeing the array frees its strings.
OBJC_EXPORT objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                                  unsigned int *outCount);
/// One attribute's value, which may be empty, or NULL if the property lacks that attribute.
OBJC_EXPORT char *property_copyAttributeValue(objc_property_t property, const char *name);

#endif
