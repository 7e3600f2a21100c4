// The quick way to a handler. The system's unwinder walks the stack twice, and its own frames too;
// this walks it once and jumps to the first landing pad.
//
// Invariant: nothing changes until a handler has been found. At anything unusual the walk gives up,
//   and the system's unwinder starts afresh. Nothing is cached, so dlclose needs no care.

#include "base/checkers.h"
#include "language/exception_cxx.h"
#include "language/exception_frame.h"
#include "language/exception_table.h"

/// Called by exception_launch with its caller's registers. Returns only if it gives up.
void exception_try_shortcut(struct thrown *thrown, struct registers *registers);

/// Continues at `pad` with these registers.
_Noreturn void exception_land(const struct registers *registers, uintptr_t pad,
                              struct _Unwind_Exception *exception, intptr_t selector);

static _Noreturn void land(struct thrown *thrown, struct registers *registers,
                           size_t pushed_arguments, struct landing landing) {
  registers->values[REGISTER_STACK] += pushed_arguments;
  exception_land(registers, landing.pad, &thrown->header.unwind, landing.selector);
}

static bool describe_call(struct guarded_call *call, struct frame *frame,
                          const struct registers *registers) {
  call->address = registers->values[REGISTER_RETURN] - 1;
  if (!frame_describe(frame, call->address))
    return false;
  call->table = frame->exception_table;
  call->function = frame->function;
  call->is_cxx = frame->personality == (void *)__gnustep_objcxx_personality_v0;
  if (call->is_cxx) // The personality routine looks harder for the library.
    return cxx_library() != NULL;
  return !frame->personality || frame->personality == (void *)__gnustep_objc_personality_v0;
}

void exception_try_shortcut(struct thrown *thrown, struct registers *registers) {
  // AddressSanitizer watches the unwinder, to learn which frames are gone.
  if (under_address_sanitizer())
    return;
  const struct quarry quarry = quarry_of_object(thrown->object);
  struct landing cleanup = {.kind = LANDING_NONE};
  struct registers at_cleanup;
  size_t pushed_at_cleanup = 0;

  struct guarded_call call;
  for (struct frame frame; describe_call(&call, &frame, registers);
       frame_leave(&frame, registers)) {
    struct landing landing = exception_find_landing(&call, &quarry);
    if (landing.kind == LANDING_FORBIDDEN)
      return;
    if (landing.kind == LANDING_CLEANUP && cleanup.kind == LANDING_NONE) {
      cleanup = landing;
      at_cleanup = *registers;
      pushed_at_cleanup = frame.pushed_arguments;
    }
    if (!landing_catches(landing))
      continue;
    // Straight into an Objective-C handler, no C++ code can see the exception in flight.
    if (call.is_cxx || cleanup.kind != LANDING_NONE)
      cxx_adopt(thrown);
    if (cleanup.kind == LANDING_NONE)
      land(thrown, registers, frame.pushed_arguments, landing);
    // A cleanup ends in _Unwind_Resume. GCC's unwinder and LLVM's both expect their search to have
    // left the handler's stack pointer here.
    thrown->header.unwind.private_2 = registers->values[REGISTER_STACK];
    land(thrown, &at_cleanup, pushed_at_cleanup, cleanup);
  }
}
