// Protocols. Each image has its own copy of a protocol; the first one loaded stands for them all.
//
// Invariant: a protocol gets its isa when its image loads or it is allocated. By then a later copy
//   has its own address in place of its method lists, followed by the protocol that stands for it.
// Invariant: a registered protocol never changes, an unregistered one is known to its maker alone,
//   and a class's protocol lists only gain a new head.
// Locking: class_lock guards the table of names and every change. Queries take none.
#pragma once

#include "abi/metadata.h"

/// The class of every protocol.
extern EXPORTED struct objc_class protocol_class __asm__("._OBJC_CLASS_Protocol");

void protocol_classes_init(void);

/// Gives an image's copy its class, registers it if its name is new, and returns the protocol that
/// stands for that name. It may be called again for the same copy. Protocol lists go on pointing at
/// copies, so comparisons go by name or through this function.
struct objc_protocol *protocol_register_locked(struct objc_protocol *protocol);

/// Makes a list of one protocol, ahead of `next`.
struct protocol_list *protocol_list_create(Protocol *protocol, struct protocol_list *next);
