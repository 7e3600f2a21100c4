// A method's result and argument types, taken from its encoding.
#include "base/memory.h"
#include "base/report.h"
#include "reflection/encoding.h"

#include <objc/encoding.h>
#include <string.h>

struct text {
  const char *start; ///< Null if there is no such type.
  size_t length;
};

/// A walk over the result and then the arguments.
struct signature {
  struct type_reader reader;
  const char *encoding;
  unsigned long frame_size, last_offset;
  unsigned types_read;
};

/// Reads up to `end`. A number that is too long to be an offset comes out as the largest.
FAST_PATH unsigned long number_between(const char *digit, const char *end) {
  unsigned long number = 0;
  for (; digit < end; digit++)
    number = number < ULONG_MAX / 10 ? number * 10 + (unsigned long)(*digit - '0') : ULONG_MAX;
  return number;
}

/// The offset of a vector, whose type is empty, runs on from the offset before it: ":816" is _cmd
/// at 8 and a vector at 16. Offsets rise and stay inside the frame, which shows where to cut.
static size_t first_offset_length(const struct signature *signature, const char *digits,
                                  size_t length) {
  unsigned long prefix = 0;
  for (size_t cut = 1; 2 * cut <= length && prefix < signature->frame_size; cut++) {
    prefix = prefix * 10 + (unsigned long)(digits[cut - 1] - '0');
    if (prefix > signature->last_offset)
      return prefix < signature->frame_size && digits[cut] != '0' ? cut : length;
  }
  return length;
}

FAST_PATH void read_offset(struct signature *signature) {
  const char *digits = skip_signs(signature->reader.at), *end = skip_digits(digits);
  unsigned long number = number_between(digits, end);
  if (signature->types_read >= 2 && number >= signature->frame_size) {
    end = digits + first_offset_length(signature, digits, (size_t)(end - digits));
    number = number_between(digits, end);
  }
  *(signature->types_read++ == 0 ? &signature->frame_size : &signature->last_offset) = number;
  signature->reader.at = end;
}

FAST_PATH struct text next_type(struct signature *signature) {
  struct type_reader *reader = &signature->reader;
  const char *start = reader->at;
  if (!start || !*start)
    return (struct text){0};
  read_type(reader);
  struct text type = {start, (size_t)(reader->at - start)};
  read_offset(signature);
  if (!reader->error && reader->at == start)
    reader->error = "no type starts here";
  if (likely(!reader->error))
    return type;
  complain_of_fault(reader, signature->encoding, report);
  reader->at = NULL;
  return (struct text){start, strlen(start)};
}

static struct signature signature_of(Method method) {
  const char *encoding = method ? method_getTypeEncoding(method) : NULL;
  return (struct signature){.reader.at = encoding, .encoding = encoding};
}

static struct text return_type(Method method) {
  struct signature signature = signature_of(method);
  return next_type(&signature);
}

static struct text argument_type(Method method, unsigned index) {
  struct signature signature = signature_of(method);
  struct text type = next_type(&signature);
  while (type.start && signature.types_read - 1 <= index)
    type = next_type(&signature);
  return type;
}

static char *copy_text(struct text text) {
  return text.start ? copy_substring(text.start, text.length) : NULL;
}

static void fill_buffer(char *buffer, size_t size, struct text text) {
  if (!buffer)
    return;
  memset(buffer, 0, size);
  if (text.start)
    memcpy(buffer, text.start, text.length < size ? text.length : size);
}

unsigned int method_getNumberOfArguments(Method method) {
  struct signature signature = signature_of(method);
  while (next_type(&signature).start) {
  }
  return signature.types_read ? signature.types_read - 1 : 0;
}

char *method_copyReturnType(Method method) { return copy_text(return_type(method)); }

char *method_copyArgumentType(Method method, unsigned int index) {
  return copy_text(argument_type(method, index));
}

void method_getReturnType(Method method, char *buffer, size_t size) {
  fill_buffer(buffer, size, return_type(method));
}

void method_getArgumentType(Method method, unsigned int index, char *buffer, size_t size) {
  fill_buffer(buffer, size, argument_type(method, index));
}
