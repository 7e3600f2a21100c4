// Declared properties, of classes and of protocols.
//
// Invariant: a property never moves. Of those with one name, the first in list order wins.
// Locking: writers hold class_lock. Readers take none, as a class's lists only gain a new head.
#pragma once

#include "abi/metadata.h"

objc_property_t property_find_in_lists(struct property_list *lists, const char *name);

/// An array of the properties, as the public copy functions return it.
objc_property_t *property_copy_lists(struct property_list *lists, unsigned *count);

/// Makes a list of one property, ahead of `next`. Freeing the list frees its strings.
struct property_list *property_list_create(const char *name,
                                           const objc_property_attribute_t *attributes,
                                           unsigned count, struct property_list *next);

/// Writes the attributes as one string, unless `buffer` is null. Returns the string's length.
size_t property_format_attributes(char *buffer, const objc_property_attribute_t *attributes,
                                  unsigned count);
