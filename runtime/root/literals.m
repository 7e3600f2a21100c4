// Invariant: a literal is never counted or freed, and neither is its UTF-8.
// Locking: none. The table of UTF-8 only grows, by compare and swap.

#include "root/literals.h"

#include "base/compiler.h"
#include "root/string_support.h"
#include "root/text.h"

#include <string.h>

struct spelling {
  const struct spelling *next;
  NSString *literal;
  char utf8[];
};

enum { BUCKET_BITS = 12 };

// For the literals that Clang does not store as UTF-8. Racing threads may add one twice.
static const char *spell(NSString *literal) {
  static const struct spelling *buckets[1 << BUCKET_BITS];
  const struct spelling **bucket = &buckets[hash_address(literal) >> (64 - BUCKET_BITS)];
  const struct spelling *first = load_acquire(bucket);
  for (const struct spelling *each = first; each; each = each->next)
    if (each->literal == literal)
      return each->utf8;
  SCOPED_TEXT(text);
  string_write(text.stream, literal);
  text_finish(&text);
  struct spelling *spelling = checked(malloc(sizeof *spelling + text.size + 1));
  *spelling = (struct spelling){first, literal};
  memcpy(spelling->utf8, text.bytes, text.size + 1);
  while (!__atomic_compare_exchange_n(bucket, &spelling->next, spelling, true, __ATOMIC_RELEASE,
                                      __ATOMIC_RELAXED)) {
  }
  return spelling->utf8;
}

enum { CONSTANT_IS_UTF16 = 2 };

@implementation NSConstantString

- (NSUInteger)length {
  return _length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
  string_check_index(index, _length);
  return _flags & CONSTANT_IS_UTF16 ? ((const unichar *)_characters)[index]
                                    : ((const uint8_t *)_characters)[index];
}

- (const char *)UTF8String {
  return _flags & CONSTANT_IS_UTF16 ? spell(self) : _characters;
}

- (instancetype)retain {
  return self;
}

- (oneway void)release {
}

- (instancetype)autorelease {
  return self;
}

- (NSUInteger)retainCount {
  return UINTPTR_MAX;
}

@end

// From the top bit down: up to eight characters of seven bits, a spare bit, the length, the tag.
enum { TINY_TAG = 4, TINY_LENGTH_MASK = 15, TINY_CHARACTER_BITS = 7 };

/// It inherits immortality, and must not touch the ivars.
__attribute__((visibility("hidden")))
@interface _NSTinyString : NSConstantString
@end

@implementation _NSTinyString

- (NSUInteger)length {
  return (uintptr_t)self >> OBJC_SMALL_OBJECT_SHIFT & TINY_LENGTH_MASK;
}

- (unichar)characterAtIndex:(NSUInteger)index {
  string_check_index(index, [self length]);
  return (uintptr_t)self << TINY_CHARACTER_BITS * index >> (64 - TINY_CHARACTER_BITS);
}

- (const char *)UTF8String {
  return spell(self);
}

@end

void register_tiny_strings(void) {
  objc_registerSmallObjectClass_np(objc_getRequiredClass("_NSTinyString"), TINY_TAG);
}
