#include "object/open_calls.h"

#include "base/checkers.h"
#include "base/keep_errno.h"

#include <pthread.h>

enum {
  LONGEST_GAP = 96, ///< Between the return addresses of a call and the next, in bytes.
  SMALLEST_PAGE = 4096,
  LARGEST_TRUSTED_STACK = 64 << 20, ///< An unlimited stack is said to reach over later mappings.
};

#define READS_OTHER_FRAMES __attribute__((no_sanitize("address", "thread")))

struct stack_window stack_windows[STACK_WINDOW_COUNT];

static SLOW_PATH void find_stack(struct open_calls *note) {
  KEEP_ERRNO;
  void *start = NULL;
  size_t size = 1;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
  }
  note->stack_end = (uintptr_t)start + size;
  note->stack_start =
      note->stack_end - (size < LARGEST_TRUSTED_STACK ? size : LARGEST_TRUSTED_STACK);
}

FAST_PATH bool share_a_page(const void *one, const void *other) {
  return ((uintptr_t)one ^ (uintptr_t)other) < SMALLEST_PAGE;
}

// `used` is on the stack that is in use. That may be a fiber's, and end with any page.
FAST_PATH bool is_readable(struct open_calls *note, const void *used, const void *last) {
  if (share_a_page(used, last))
    return true;
  if (unlikely(!note->stack_end))
    find_stack(note);
  return (uintptr_t)used >= note->stack_start && (uintptr_t)last < note->stack_end;
}

static void store_window(struct call call, struct stack_window window) {
  __atomic_store(stack_window_for(call), &window, __ATOMIC_RELAXED);
}

// Returns the window to note, which is the widest while the site is on trial.
FAST_PATH struct stack_window next_window(struct call call) {
  struct stack_window window = stack_window_load(call);
  if (likely(window.trials == WINDOW_TRIALS))
    return window;
  window.trials++;
  store_window(call, window);
  return window.first + window.count > MOST_NOTED_WORDS
             ? window
             : (struct stack_window){.count = MOST_NOTED_WORDS};
}

static void widen_window(struct call call, size_t index) {
  struct stack_window window = stack_window_load(call);
  if (index - window.first < window.count || index > UINT16_MAX)
    return;
  size_t first = index < window.first ? index : window.first;
  size_t end = index < window.first ? window.first + window.count : index + 1;
  bool keeps_former = window.count && end - first <= MOST_NOTED_WORDS;
  window.first = (uint16_t)(keeps_former ? first : index);
  window.count = (uint8_t)(keeps_former ? end - first : 1);
  store_window(call, window);
}

// Valgrind objects to a test of a word that was never written.
static bool may_test_any_word;

void open_calls_init(void) {
  may_test_any_word = !under_memory_checker() || __sanitizer_get_allocated_size;
}

#ifdef __x86_64__

READS_OTHER_FRAMES FAST_PATH void copy_words(struct open_calls *note, size_t first, size_t count) {
  // Volatile, or the loop becomes a memcpy, which a sanitizer would check.
  const volatile uintptr_t *words = note->innermost.stack + first;
  note->first = first;
  note->count = count;
#pragma clang loop unroll(disable)
  for (size_t i = 0; i < count; i++)
    note->words[i] = words[i];
}

READS_OTHER_FRAMES static SLOW_PATH void copy_readable(struct open_calls *note, size_t first,
                                                       size_t count) {
  const uintptr_t *stack = note->innermost.stack;
  while (count && !is_readable(note, stack, stack + first + count - 1))
    count--;
  copy_words(note, first, count);
}

READS_OTHER_FRAMES void *open_calls_note_outer(void *result, struct open_calls *note) {
  struct stack_window window = next_window(note->innermost);
  const uintptr_t *stack = note->innermost.stack;
  if (likely(share_a_page(stack, stack + window.first + window.count)))
    copy_words(note, window.first, window.count);
  else
    copy_readable(note, window.first, window.count);
  return result;
}

static const unsigned char *outer_return_address(const struct open_calls *note, struct call next) {
  size_t index = (size_t)(next.stack - note->innermost.stack);
  widen_window(note->innermost, index);
  if (index - note->first >= note->count || !may_test_any_word)
    return NULL;
  return (const unsigned char *)note->words[index - note->first];
}

// The length of the operand bytes: ModRM, SIB and displacement.
static size_t operand_length(const unsigned char *code) {
  unsigned mode = code[0] >> 6, base = code[0] & 7;
  bool has_index = mode != 3 && base == 4;
  if (has_index)
    base = code[1] & 7;
  return 1 + has_index + (mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0);
}

// Unoptimised code spills the result and jumps to the next block, where a profile may count.
static bool runs_into_call(const unsigned char *code, const unsigned char *end) {
  enum { OPERAND_IS_RSP = 0xc4, OPERAND_MASK = 0xc7, JUMP = 0xeb, LONG_JUMP = 0xe9, CALL = 0xe8 };
  while (code < end) {
    code += *code == 0x67 || (*code & 0xf0) == 0x40; // A linker's padding, or REX
    unsigned opcode = *code++, operation = *code >> 3 & 7;
    if (opcode == CALL || (opcode == 0xff && operation == 2))
      return code + (opcode == CALL ? 4 : operand_length(code)) == end;
    bool is_move = opcode == 0x89 || opcode == 0x8b;
    bool is_addition = (opcode == 0x01 || opcode == 0x83 || (opcode == 0xff && operation == 0)) &&
                       (*code & OPERAND_MASK) != OPERAND_IS_RSP;
    if (is_move || is_addition)
      code += operand_length(code) + (opcode == 0x83);
    else if (opcode == JUMP && !code[0])
      code += 1;
    else if (opcode == LONG_JUMP && !(code[0] | code[1] | code[2] | code[3]))
      code += 4;
    else
      return false;
  }
  return false;
}

#else

static const unsigned char *without_signature(uintptr_t return_address) {
  register uintptr_t link __asm__("x30") = return_address;
  __asm__("hint #7" : "+r"(link)); // xpaclri
  return (const unsigned char *)link;
}

// Code that omits its frame records may leave anything in the chain.
READS_OTHER_FRAMES void *open_calls_note_outer(void *result, struct open_calls *note) {
  struct stack_window window = next_window(note->innermost);
  const uintptr_t *used = __builtin_frame_address(0), *record = note->innermost.stack;
  const uintptr_t *below = used;
  size_t count = 0;
  while (count < COUNT_OF(note->outer) && count < (size_t)window.first + window.count &&
         record > below && (uintptr_t)record % sizeof *record == 0 &&
         is_readable(note, used, record) && is_readable(note, used, record + 1)) {
    note->outer[count++] =
        (struct call){without_signature(record[1]), (const uintptr_t *)record[0]};
    below = record;
    record = (const uintptr_t *)record[0];
  }
  note->count = count;
  return result;
}

// Here a window counts frames, and grows by one whenever it has not reached the caller's.
static const unsigned char *outer_return_address(const struct open_calls *note, struct call next) {
  size_t index = 0;
  while (index < note->count && note->outer[index].stack < next.stack)
    index++;
  widen_window(note->innermost, index);
  bool is_found = index < note->count && note->outer[index].stack == next.stack;
  return is_found ? note->outer[index].return_address : NULL;
}

// Unoptimised code spills the result and branches to the next block.
static bool runs_into_call(const unsigned char *code, const unsigned char *end) {
  enum { GROUP_MASK = 0x1c000000, BRANCH_GROUP = 0x14000000, BRANCH_TO_NEXT = 0x14000001 };
  if ((uintptr_t)code % sizeof(uint32_t))
    return false;
  for (const uint32_t *each = (const uint32_t *)code; each < (const uint32_t *)end - 1; each++)
    if ((*each & GROUP_MASK) == BRANCH_GROUP && *each != BRANCH_TO_NEXT)
      return false;
  return true;
}

#endif

bool open_calls_include_previous(const struct open_calls *note, struct call next) {
  if (note->innermost.stack > next.stack)
    return false;
  const unsigned char *previous = note->innermost.stack == next.stack
                                      ? note->innermost.return_address
                                      : outer_return_address(note, next);
  uintptr_t gap = (uintptr_t)next.return_address - (uintptr_t)previous;
  if (gap == MARKED_CLAIM_DISTANCE && is_marked_for_claim(previous))
    return true;
  return gap && gap <= LONGEST_GAP && runs_into_call(previous, next.return_address);
}
