// Finding the method for a send that missed the cache, and what happens when there is none.
#pragma once

#include "dispatch/initialize.h"
#include "fast/lookup.h"
#include "model/method.h"
#include "model/selector.h"

// The runtime's own sends. Each has a call of its own, which is easier to predict than the one jump
// in objc_msgSend. The receiver is evaluated twice.
#define METHOD_OF(receiver, name)                                                                  \
  method_in_home_slot(isa_of(pointer_or_stand_in((id)(receiver))), SELECTOR(name), objc_msgSend)
#define SEND(type, receiver, name)                                                                 \
  ((type(*)(id, SEL))METHOD_OF(receiver, name))((id)(receiver), SELECTOR(name))
#define SEND_WITH(type, receiver, name, argument)                                                  \
  ((type(*)(id, SEL, typeof(argument)))METHOD_OF(receiver, name))((id)(receiver), SELECTOR(name),  \
                                                                  argument)

void processor_features_init(void);

IMP class_lookup_slow(Class cls, SEL selector);

/// The class's method, after resolution; null if there is none. It does not ask for +initialize.
FAST_PATH IMP class_lookup(Class cls, SEL selector) {
  IMP imp;
  return likely(cache_lookup(cls, selector, &imp)) ? imp : class_lookup_slow(cls, selector);
}

/// The same for a send, which initialises the class first.
FAST_PATH IMP class_lookup_for_send(Class cls, SEL selector) {
  class_initialize_once(cls);
  return class_lookup(cls, selector);
}

/// Whether the class has one of the runtime's optional methods, for which no resolver is asked.
bool class_implements(Class cls, SEL selector);

/// The class that a send to a non-nil receiver starts at. Aborts if the receiver cannot take one.
Class class_of_receiver(id receiver, SEL selector);

/// What to call for a message that has no method. It may replace the receiver, and may not return.
IMP forward(id *receiver, SEL selector, bool returns_struct);

// The assembly calls these with the caller's argument registers saved, and then jumps to the result
// with whatever they have stored in `*receiver` and `*selector`.

/// `start` is Nil unless the send is to super.
IMP send_missed(id *receiver, SEL *selector, Class start, bool returns_struct);
IMP forward_called(id *receiver, SEL *selector, Class unused, bool returns_struct);
IMP send_collided(id *receiver, SEL *selector, Class cls, bool returns_struct);
/// `*selector` is the site.
IMP site_missed(id *receiver, SEL *selector, Class unused, bool returns_struct);

/// In assembly: the method of nil, which zeroes every result register.
id return_zero(id receiver, SEL selector, ...);
