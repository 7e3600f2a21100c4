// Sending messages by hand.
//
// The functions with "..." pass their arguments on untouched. Cast one to the method's real type
// before calling it, or a float argument arrives as a double:
//
//     float area = ((float (*)(id, SEL, float))objc_msgSend)(shape, @selector(scaled:), 2);
//
// Use the _stret form of each when the method returns a structure in memory.
#ifndef OBJCFAST_MESSAGE_H
#define OBJCFAST_MESSAGE_H

#include <objc/objc-types.h>

/// Says that objc_msgSend exists on this processor.
#define __GNUSTEP_MSGSEND__

/// Where a send to super goes: the search for the method starts at `super_class`.
struct objc_super {
  __unsafe_unretained id receiver;
  __unsafe_unretained Class super_class;
};

/// Calls the receiver's method for the selector. A nil receiver gives zero.
OBJC_EXPORT id objc_msgSend(id receiver, SEL selector, ...);
OBJC_EXPORT void objc_msgSend_stret(id receiver, SEL selector, ...);
/// The form for a method that returns `long double`.
OBJC_EXPORT long double objc_msgSend_fpret(id receiver, SEL selector, ...);
#ifdef __x86_64__
/// The form for a method that returns `_Complex long double`.
__extension__ OBJC_EXPORT _Complex long double objc_msgSend_fp2ret(id receiver, SEL selector, ...);
#endif

/// Calls the method that `target->super_class` has or inherits, on `target->receiver`.
OBJC_EXPORT id objc_msgSendSuper(struct objc_super *target, SEL selector, ...);
OBJC_EXPORT void objc_msgSendSuper_stret(struct objc_super *target, SEL selector, ...);

/// Calls this very method on the receiver, with no lookup.
OBJC_EXPORT id method_invoke(id receiver, Method method, ...);
OBJC_EXPORT void method_invoke_stret(id receiver, Method method, ...);

/// Forwards a message as if the receiver had no method for it. It may be a method's function.
OBJC_EXPORT id _objc_msgForward(id receiver, SEL selector, ...);
OBJC_EXPORT void _objc_msgForward_stret(id receiver, SEL selector, ...);
/// Names the functions that are called, in place of a method, for a message that nobody takes.
OBJC_EXPORT void objc_setForwardHandler(void *handler, void *stretHandler);

/// The function that a send would call. It is never NULL, even for nil.
OBJC_EXPORT IMP objc_msg_lookup(id receiver, SEL selector);
/// The same, and stores the new receiver when the message is forwarded to another object.
OBJC_EXPORT IMP objc_msg_lookup2(id *receiver, SEL selector);
/// The function that a send to super would call.
OBJC_EXPORT IMP objc_msg_lookup_super(struct objc_super *target, SEL selector);

#endif
