// Protocols. Part of <objc/runtime.h>.
#ifndef OBJCFAST_RUNTIME_PROTOCOLS_H
#define OBJCFAST_RUNTIME_PROTOCOLS_H

#include <objc/objc-types.h>

/// The protocol with this name. Clang emits only those that a program adopts or mentions.
OBJC_EXPORT Protocol *objc_getProtocol(const char *name);
/// Every registered protocol.
OBJC_EXPORT Protocol *__unsafe_unretained *objc_copyProtocolList(unsigned int *outCount);

/// Whether the class or a superclass adopts the protocol, or one that inherits it.
OBJC_EXPORT BOOL class_conformsToProtocol(Class cls, Protocol *protocol);
/// The protocols that the class and its categories name.
OBJC_EXPORT Protocol *__unsafe_unretained *class_copyProtocolList(Class cls,
                                                                  unsigned int *outCount);
/// NO if the class itself adopts it already.
OBJC_EXPORT BOOL class_addProtocol(Class cls, Protocol *protocol);

OBJC_EXPORT const char *protocol_getName(Protocol *protocol);
/// Whether the two are the same protocol, even as copies in different images.
OBJC_EXPORT BOOL protocol_isEqual(Protocol *protocol, Protocol *other);
/// Whether `protocol` is `other` or inherits it.
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);
/// The protocols that this one names as its parents.
OBJC_EXPORT Protocol *__unsafe_unretained *protocol_copyProtocolList(Protocol *protocol,
                                                                     unsigned int *outCount);

/// A method of the protocol or its parents. Both fields are NULL when there is none.
OBJC_EXPORT struct objc_method_description
protocol_getMethodDescription(Protocol *protocol, SEL name, BOOL isRequired, BOOL isInstance);
/// That method's types, with class names and block signatures.
OBJC_EXPORT const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name,
                                                        BOOL isRequired, BOOL isInstance);
/// The protocol's own methods of one kind.
OBJC_EXPORT struct objc_method_description *
protocol_copyMethodDescriptionList(Protocol *protocol, BOOL isRequired, BOOL isInstance,
                                   unsigned int *outCount);

/// A property of the protocol or its parents.
OBJC_EXPORT objc_property_t protocol_getProperty(Protocol *protocol, const char *name,
                                                 BOOL isRequired, BOOL isInstance);
/// The protocol's own required instance properties.
OBJC_EXPORT objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned int *outCount);
/// The protocol's own properties of one kind.
OBJC_EXPORT objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned int *outCount,
                                                        BOOL isRequired, BOOL isInstance);

/// Starts a protocol, or returns nil when the name is taken.
OBJC_EXPORT Protocol *objc_allocateProtocol(const char *name);
/// Finishes a protocol: it can now be found, and can no longer change.
OBJC_EXPORT void objc_registerProtocol(Protocol *protocol);
/// These three add to a protocol that is allocated but not yet registered.
OBJC_EXPORT void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types,
                                               BOOL isRequired, BOOL isInstance);
OBJC_EXPORT void protocol_addProtocol(Protocol *protocol, Protocol *parent);
OBJC_EXPORT void protocol_addProperty(Protocol *protocol, const char *name,
                                      const objc_property_attribute_t *attributes,
                                      unsigned int count, BOOL isRequired, BOOL isInstance);

#endif
