// Protocols. Each image has its own copy of a protocol; the first one loaded stands for them all.
//
// Locking: class_lock.
#pragma once

#include "abi/metadata.h"

/// The class of every protocol, defined with the other built-in classes.
extern EXPORTED struct objc_class protocol_class __asm__("._OBJC_CLASS_Protocol");

/// Gives an image's copy its class, registers it if its name is new, and returns the protocol that
/// stands for that name. It may be called again for the same copy. Protocol lists go on pointing at
/// copies, so comparisons go by name or through this function.
struct objc_protocol *protocol_register_locked(struct objc_protocol *protocol);

/// Frees what class_addProtocol added to a class or metaclass that is being disposed of.
void class_free_protocols_locked(Class cls);
