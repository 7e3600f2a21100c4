// What the system's unwinder calls for each Objective-C and Objective-C++ function that it passes.

#include "abi/unwinder.h"
#include "base/report.h"
#include "exceptions/cxx.h"
#include "exceptions/lsda.h"

static _Unwind_Reason_Code stop_walk(struct _Unwind_Context *context, void *unused) {
  (void)context;
  (void)unused;
  return _URC_END_OF_STACK;
}

// abi/unwinder.h says why.
static void start_own_unwinder(void) {
  static bool has_started;
  if (load_acquire(&has_started))
    return;
  _Unwind_Backtrace(stop_walk, NULL);
  store_release(&has_started, true);
}

void objcfast_meet_unwinder(typeof(_Unwind_Backtrace) *backtrace) {
  if (!backtrace || backtrace == _Unwind_Backtrace)
    return;
  backtrace(stop_walk, NULL);
  start_own_unwinder();
}

static struct landing find_landing(struct _Unwind_Context *context, bool is_cxx,
                                   struct payload payload) {
  int is_interrupted = 0; // A signal leaves the address of an instruction, a call that of the next.
  uintptr_t address = _Unwind_GetIPInfo(context, &is_interrupted);
  const struct call_site call = {.table = (const uint8_t *)_Unwind_GetLanguageSpecificData(context),
                                 .function = _Unwind_GetRegionStart(context),
                                 .address = is_interrupted ? address : address - 1,
                                 .is_cxx = is_cxx};
  return exception_find_landing(&call, &payload);
}

static _Unwind_Reason_Code act_on(struct landing landing, _Unwind_Action actions,
                                  struct _Unwind_Exception *exception,
                                  struct _Unwind_Context *context) {
  if (actions & _UA_SEARCH_PHASE)
    return landing_catches(landing) ? _URC_HANDLER_FOUND : _URC_CONTINUE_UNWIND;
  // Clang leaves ARC's calls out of the table, yet a -dealloc or +initialize behind them may throw.
  if (landing.kind == LANDING_NONE || landing.kind == LANDING_FORBIDDEN)
    return _URC_CONTINUE_UNWIND;
  start_own_unwinder();
  _Unwind_SetGR(context, __builtin_eh_return_data_regno(0), (uintptr_t)exception);
  _Unwind_SetGR(context, __builtin_eh_return_data_regno(1), landing.selector);
  _Unwind_SetIP(context, landing.pad);
  return _URC_INSTALL_CONTEXT;
}

PERSONALITY(__gnustep_objc_personality_v0) {
  (void)exception_class;
  if (version != 1)
    return _URC_FATAL_PHASE1_ERROR;
  const struct thrown *thrown = thrown_of(exception);
  if (thrown)
    return act_on(find_landing(context, false, payload_of_object(thrown->object)), actions,
                  exception, context);
  Class box_class = Nil;
  if (actions & _UA_FORCE_UNWIND)
    exception_note_forced(exception);
  else
    box_class = exception_box_class(exception);
  struct landing landing =
      find_landing(context, false, (struct payload){box_class != Nil, box_class, nil});
  if (landing.kind == LANDING_CATCH_OBJECT && (actions & _UA_CLEANUP_PHASE))
    exception = exception_box(exception, box_class);
  return act_on(landing, actions, exception, context);
}

PERSONALITY(__gnustep_objcxx_personality_v0) {
  if (version != 1)
    return _URC_FATAL_PHASE1_ERROR;
  const struct cxx_library *cxx = cxx_library_for((const void *)_Unwind_GetRegionStart(context));
  struct thrown *thrown = thrown_of(exception);
  if (thrown && !thrown->is_known_to_cxx)
    cxx_adopt(thrown);
  cxx_repair_finally(exception);
  if (cxx && !thrown)
    return cxx->personality(version, actions, exception_class, exception, context);
  // Objects stay here, so that a catch-all is given the object itself.
  struct landing landing =
      find_landing(context, true, thrown ? payload_of_object(thrown->object) : (struct payload){0});
  if (cxx && landing.kind == LANDING_FORBIDDEN)
    return cxx->personality(version, actions, exception_class, exception, context);
  // Code with nothing but cleanups may really have no library.
  if (!cxx && (landing_catches(landing) || (!thrown && cxx_primary_header(exception))))
    fatal("an exception has reached Objective-C++ code whose C++ library is hidden; link the "
          "library dynamically, or leave its symbols exported");
  if (thrown)
    cxx_header_of(exception)->caught_value = thrown->object;
  return act_on(landing, actions, exception, context);
}
