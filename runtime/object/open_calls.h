// Tells a caller whether something was done within the call that has just returned to it.
//
// Nothing marks the start of a call. So the callee's side notes which calls are open at that
// moment, and the caller's next call looks for its predecessor among them:
//
//     main:  call make         make:  ...
//     A:     mov  %rax, %rdi          call objc_autorelease    notes that A is on the stack
//            call objc_retainAutoreleasedReturnValue           finds A, where its own return
//     B:                                                       address lies, and only moves
//                                                              between A and B
//
// Invariant: the answer may be a wrong no, but never a wrong yes, provided that a note is dropped
//   at the first question.
#pragma once

#include "base/compiler.h"

struct call {
  const unsigned char *return_address;
  /// The same for all calls from one activation. On x86-64 it is where the return address lies, and
  /// on AArch64 the caller's frame record.
  const uintptr_t *stack;
};

#ifdef __x86_64__
#define STACK_OF_THIS_CALL ((const uintptr_t *)__builtin_frame_address(0) + 1)
enum { CLAIM_MARKER = (int)0xe8c78948 }; // mov %rax, %rdi; call
#else
#define STACK_OF_THIS_CALL (*(const uintptr_t **)__builtin_frame_address(0))
enum { CLAIM_MARKER = (int)0xaa1d03fd }; // mov x29, x29
#endif

/// The call of the enclosing function, or of the one that it is inlined into.
#define THIS_CALL ((struct call){__builtin_return_address(0), STACK_OF_THIS_CALL})

/// Between the return addresses of two calls, when the first is followed by the marker.
enum { MARKED_CLAIM_DISTANCE = 8 };

/// Whether the code here is what optimised ARC code has between a call and its claim.
FAST_PATH bool is_marked_for_claim(const void *return_address) {
  typedef int unaligned __attribute__((aligned(1), may_alias));
  return *(const unaligned *)return_address == CLAIM_MARKER;
}

enum { MOST_NOTED_WORDS = 128, STACK_WINDOW_COUNT = 1024 };

/// The part of the stack in which callers have looked for their calls, counted from the noting
/// call. On AArch64 it is in frames. x86-64 code need keep no frame pointer, so there it is in
/// words.
struct stack_window {
  alignas(4) uint16_t first;
  uint8_t count;
  uint8_t trials; ///< Notes so far that copied all they could, to learn from.
};

enum { WINDOW_TRIALS = UINT8_MAX };

/// By the return address of the noting call. A collision or a lost update costs only time.
extern HIDDEN struct stack_window stack_windows[STACK_WINDOW_COUNT];

FAST_PATH struct stack_window *stack_window_for(struct call call) {
  return &stack_windows[(uintptr_t)call.return_address % STACK_WINDOW_COUNT];
}

FAST_PATH struct stack_window stack_window_load(struct call call) {
  struct stack_window window;
  __atomic_load(stack_window_for(call), &window, __ATOMIC_RELAXED);
  return window;
}

/// One thread's latest note. It starts zeroed.
struct open_calls {
  struct call innermost;
  size_t first, count;
  uintptr_t stack_start, stack_end; ///< Of the thread's own stack, once they have been needed.
  union {
    uintptr_t words[MOST_NOTED_WORDS];
    struct call outer[MOST_NOTED_WORDS / 2];
  };
};

void open_calls_init(void);

void *open_calls_note_outer(void *result, struct open_calls *note);

/// Returns `result`, so that its caller can end in a jump and save no register.
FAST_PATH void *open_calls_note(void *result, struct open_calls *note, struct call innermost) {
  note->innermost = innermost;
  note->count = 0;
  struct stack_window window = stack_window_load(innermost);
  bool is_all = (window.count | window.trials << 8) == WINDOW_TRIALS << 8;
  return is_all ? result : open_calls_note_outer(result, note);
}

/// Whether the call that `next` follows, with no other between them, is in the note.
bool open_calls_include_previous(const struct open_calls *note, struct call next);
