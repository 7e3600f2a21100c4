// Forwarding: a message with no method goes to another object, to a handler, or to an abort.
#include "base/options.h"
#include "base/report.h"
#include "dispatch/lookup.h"

#include <objc/hooks.h>

enum { MOST_REDIRECTIONS = 100000 };

id (*objc_proxy_lookup)(id, SEL);
IMP (*__objc_msg_forward2)(id, SEL);
struct objc_slot *(*__objc_msg_forward3)(id, SEL);

static IMP forward_handlers[2]; ///< By whether the method returns a structure in memory.

void objc_setForwardHandler(void *handler, void *stretHandler) {
  store_release(&forward_handlers[false], (IMP)handler);
#ifndef __x86_64__ // Elsewhere a structure's address displaces no argument.
  stretHandler = handler;
#endif
  store_release(&forward_handlers[true], (IMP)stretHandler);
}

// A Foundation that sets the hook asks -forwardingTargetForSelector: itself.
static id replacement_receiver(id receiver, Class cls, SEL selector) {
  if (objc_proxy_lookup)
    return objc_proxy_lookup(receiver, selector);
  if (class_implements(cls, SELECTOR(forwardingTarget)))
    return SEND_WITH(id, receiver, forwardingTarget, selector);
  return nil;
}

static IMP last_resort(id receiver, Class cls, SEL selector, bool returns_struct) {
  IMP handler = __objc_msg_forward2 ? __objc_msg_forward2(receiver, selector) : NULL;
  if (!handler)
    handler = load_acquire(&forward_handlers[returns_struct]);
  TRACE_LINE(OPTION_COVERS(trace_send, cls->name), "forwarding: %s",
             handler ? "to the forward handler" : "nobody takes it");
  if (handler)
    return handler;
  // A root class that leaves counting to the runtime need not define -dealloc either.
  if (selector->key == SELECTOR(dealloc)->key && !class_is_meta(cls))
    return (IMP)object_dispose;
  if (class_implements(cls, SELECTOR(doesNotRecognizeSelector)))
    SEND_WITH(void, receiver, doesNotRecognizeSelector, selector);
  fatal("%c[%s %s]: unrecognized selector sent to %s %p", class_is_meta(cls) ? '+' : '-', cls->name,
        selector_text(selector), class_is_meta(cls) ? "class" : "instance", (void *)receiver);
}

IMP forward(id *receiver, SEL selector, bool returns_struct) {
  Class cls = class_of_receiver(*receiver, selector);
  for (int redirections = 0; redirections < MOST_REDIRECTIONS; redirections++) {
    id replacement = replacement_receiver(*receiver, cls, selector);
    if (!replacement || replacement == *receiver)
      return last_resort(*receiver, cls, selector, returns_struct);
    TRACE_LINE(OPTION_COVERS(trace_send, cls->name), "forwarding: to the %s at %p",
               class_getName(class_of(replacement)), (void *)replacement);
    *receiver = replacement;
    cls = class_of_receiver(replacement, selector);
    IMP imp = class_lookup_for_send(cls, selector);
    if (imp && imp != _objc_msgForward)
      return imp;
  }
  fatal("%s was forwarded %d times: the forwarding targets of %s form a cycle",
        selector_text(selector), MOST_REDIRECTIONS, cls->name);
}

IMP forward_called(id *receiver, SEL *selector, Class unused, bool returns_struct) {
  (void)unused;
#ifdef __x86_64__
  // A send to super does not say how it returns, so _objc_msgForward serves both kinds. A
  // structure's address comes first and moves self and _cmd along by one register.
  if (!returns_struct && !sel_isMapped(*selector))
    return forward_called(receiver + 1, selector + 1, Nil, true);
#endif
  return *receiver ? forward(receiver, *selector, returns_struct) : return_zero;
}
