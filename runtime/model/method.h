// Method lists: searching them, and changing them so that every cache follows.
//
// Invariant: a method never moves. Of a class's methods with one name, the first in list order
//   wins.
// Locking: class_lock, except that a method's IMP may be read without it.
#pragma once

#include "abi/metadata.h"

#include <objc/slot.h>

#define FOR_EACH_METHOD(method, first_list)                                                        \
  for (struct method_list *list_ = (first_list); list_; list_ = list_->next)                       \
    for (Method method = list_->methods; method < list_->methods + list_->count; method++)

/// A method and the class whose lists hold it.
struct found_method {
  Method method;
  Class owner;
};

/// What the API hands out about a method, besides the method itself.
struct method_record {
  Method method;
  struct objc_slot slot;
  struct objc_method_description description;
};

Method method_find_in_lists(struct method_list *lists, SEL selector);
Method class_find_own_method_locked(Class cls, SEL selector);
struct found_method class_find_method_locked(Class cls, SEL selector);
/// The same, but it builds no index and so allocates nothing.
struct found_method class_search_locked(Class cls, SEL selector);
size_t class_count_methods_locked(Class cls);

struct method_record *method_record_locked(struct found_method found);

/// The class must not have a method of that name yet.
void class_add_method_locked(Class cls, SEL name, IMP imp, const char *types);

/// Puts a category's methods, which may be null, ahead of the class's others.
void class_attach_methods_locked(Class cls, struct method_list *lists);

/// Brings caches, sites and fast-path flags up to date after a change that may affect any selector.
void class_methods_changed_locked(Class cls);

void class_free_methods_locked(Class cls);
