// The messengers that each image gets a copy of. They serve every send whose arguments are all in
// registers and whose result is not in memory, whatever its type: they touch no argument but _cmd,
// and end in a jump.
#pragma once

#include "fast/offered.h"

typedef double vector_register __attribute__((vector_size(16)));

#define EACH_VECTOR(X) X(v0), X(v1), X(v2), X(v3), X(v4), X(v5), X(v6), X(v7)
#ifdef __x86_64__
#define EACH_WORD(X) X(w2), X(w3), X(w4), X(w5)
#else
#define EACH_WORD(X) X(w2), X(w3), X(w4), X(w5), X(w6), X(w7)
#endif
#define AS_WORD(name) uintptr_t name
#define AS_VECTOR(name) vector_register name
#define AS_IS(name) name

#define PARAMETERS id self, void *command, EACH_WORD(AS_WORD), EACH_VECTOR(AS_VECTOR)
#define PASS_ON(function, command)                                                                 \
  ((id(*)(PARAMETERS))(function))(self, command, EACH_WORD(AS_IS), EACH_VECTOR(AS_IS))
#define JUMP_TO(function, command) __attribute__((musttail)) return PASS_ON(function, command)
#define THUNK(name) OUT_OF_LINE id OFFERED(name)(PARAMETERS)

THUNK(send) {
  IMP imp = method_in_home_slot(isa_of(pointer_or_stand_in(self)), command, NULL);
  if (likely(imp))
    JUMP_TO(imp, command);
  JUMP_TO(objc_msgSend, command);
}

// The rest take a site in place of the selector.

FAST_PATH void *request_of(const struct site *site) { return (void *)expectations_of(site)->value; }

THUNK(enter) {
  void *entry = entry_for_object(command, self);
  if (likely(entry))
    JUMP_TO(entry, request_of(command));
  JUMP_TO(site_send, command);
}

/// The plugin attaches ARC's claim of the result to this call, which C cannot do.
THUNK(send_and_retain) { return self ? PASS_ON(site_send, command) : nil; }

THUNK(enter_and_retain) {
  void *entry = entry_for_object(command, self);
  if (likely(entry))
    JUMP_TO(entry, request_of(command));
  JUMP_TO(OFFERED(send_and_retain), command);
}

/// The first register of a query's result says whether there is an answer.
THUNK(query) {
  RETURN_UNLESS_POINTER(self, nil);
  Class cls = isa_of(self);
  if (likely(site_accepts(command, cls)))
    JUMP_TO(entry_for_class(command, cls), command);
  note_miss(command, cls);
  return nil;
}
