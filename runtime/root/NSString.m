// NSString, and the subclass that holds strings made at run time.

#include "root/format.h"
#include "root/string_support.h"
#include "root/text.h"
#include "root/unicode.h"

#include <objc/objc-arc.h>
#include <string.h>

__attribute__((visibility("hidden")))
@interface _NSHeapString : NSString {
  NSUInteger _length;
  char *_utf8;
  unichar *_units; ///< Null if the string is ASCII.
}
@end

void string_check_index(NSUInteger index, NSUInteger length) {
  if (index >= length)
    ROOT_FATAL("-characterAtIndex: was asked for index %lu of a string of length %lu", index,
               length);
}

void string_write(FILE *out, NSString *string) {
  NSUInteger length = [string length];
  FREED_ON_EXIT unichar *units = checked(calloc(length + 1, sizeof *units));
  for (NSUInteger i = 0; i < length; i++)
    units[i] = [string characterAtIndex:i];
  utf8_write_units(out, units, length);
}

static void read_argument(struct argument *argument, void *context) {
  va_list *list = context;
  if (argument->type == ARGUMENT_INT)
    argument->integer = va_arg(*list, int);
  else if (argument->type == ARGUMENT_LONG)
    argument->integer = va_arg(*list, long long);
  else if (argument->type == ARGUMENT_DOUBLE)
    argument->real = va_arg(*list, double);
  else if (argument->type == ARGUMENT_LONG_DOUBLE)
    argument->real = va_arg(*list, long double);
  else
    argument->pointer = va_arg(*list, const void *);
}

static const char *describe(const void *pointer) {
  id object = (id)pointer;
  // Protocols and the objects of other root classes may have no description.
  if (!class_respondsToSelector(object_getClass(object), @selector(description)))
    object = [NSString stringWithFormat:@"<%s: %p>", object_getClassName(object), pointer];
  return [[object description] UTF8String];
}

void string_write_format(FILE *out, NSString *format, va_list arguments) {
  va_list list;
  va_copy(list, arguments);
  @autoreleasepool {
    format_write(out, [format UTF8String] ?: "(null)",
                 &(struct argument_source){read_argument, describe, &list});
  }
  va_end(list);
}

@interface NSString ()
/// Bytes that are not UTF-8 become U+FFFD.
- (instancetype)_initWithBytes:(const char *)bytes size:(size_t)size;
@end

@implementation NSString

+ (instancetype)allocWithZone:(NSZone *)zone {
  return self == [NSString class] ? [_NSHeapString allocWithZone:zone] : [super allocWithZone:zone];
}

+ (instancetype)stringWithUTF8String:(const char *)text {
  return [[[self alloc] initWithUTF8String:text] autorelease];
}

+ (instancetype)stringWithFormat:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  NSString *string = [[self alloc] initWithFormat:format arguments:arguments];
  va_end(arguments);
  return [string autorelease];
}

- (instancetype)initWithUTF8String:(const char *)text {
  size_t size = text ? strlen(text) : 0;
  bool is_valid = text != NULL;
  for (const char *at = text; is_valid && at < text + size;)
    is_valid = utf8_read(&at, text + size) != NOT_UTF8;
  if (is_valid)
    return [self _initWithBytes:text size:size];
  [self release];
  return nil;
}

- (instancetype)initWithFormat:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  self = [self initWithFormat:format arguments:arguments];
  va_end(arguments);
  return self;
}

- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)arguments {
  SCOPED_TEXT(text);
  string_write_format(text.stream, format, arguments);
  text_finish(&text);
  return [self _initWithBytes:text.bytes size:text.size];
}

[[noreturn]] static void must_be_overridden(id string, const char *what) {
  ROOT_FATAL("%s is a subclass of NSString, and must define %s", object_getClassName(string), what);
}

- (instancetype)_initWithBytes:(const char *)bytes size:(size_t)size {
  must_be_overridden(self, "the initializers that it is sent");
}

- (NSUInteger)length {
  must_be_overridden(self, "-length");
}

- (unichar)characterAtIndex:(NSUInteger)index {
  must_be_overridden(self, "-characterAtIndex:");
}

- (const char *)UTF8String {
  return [[self stringByAppendingString:nil] UTF8String];
}

- (NSString *)stringByAppendingString:(NSString *)other {
  SCOPED_TEXT(text);
  string_write(text.stream, self);
  string_write(text.stream, other);
  text_finish(&text);
  return [[[_NSHeapString alloc] _initWithBytes:text.bytes size:text.size] autorelease];
}

- (BOOL)isEqualToString:(NSString *)other {
  NSUInteger length = [self length];
  if (!other || [other length] != length)
    return NO;
  for (NSUInteger i = 0; i < length; i++)
    if ([self characterAtIndex:i] != [other characterAtIndex:i])
      return NO;
  return YES;
}

- (BOOL)isEqual:(id)other {
  return self == other ||
         (objc_opt_isKindOfClass(other, [NSString class]) && [self isEqualToString:other]);
}

// FNV-1a.
- (NSUInteger)hash {
  NSUInteger hash = 0xcbf29ce484222325U;
  for (NSUInteger i = 0, length = [self length]; i < length; i++)
    hash = (hash ^ [self characterAtIndex:i]) * 0x100000001b3U;
  return hash;
}

- (NSString *)description {
  return self;
}

- (id)copyWithZone:(NSZone *)zone {
  return [self retain];
}

@end

@implementation _NSHeapString

static char *copy_bytes(const char *bytes, size_t size) {
  return memcpy(checked(calloc(size + 1, 1)), bytes, size);
}

- (instancetype)_initWithBytes:(const char *)bytes size:(size_t)size {
  const char *at = bytes, *end = bytes + size;
  while (at < end && (unsigned char)*at < 0x80)
    at++;
  if (at == end) {
    _length = size;
    _utf8 = copy_bytes(bytes, size);
    return self;
  }
  _units = checked(calloc(size, sizeof *_units));
  for (at = bytes; at < end;) {
    int32_t code_point = utf8_read(&at, end);
    _length +=
        utf16_store(_units + _length, code_point == NOT_UTF8 ? REPLACEMENT_CHARACTER : code_point);
  }
  SCOPED_TEXT(repaired);
  utf8_write_units(repaired.stream, _units, _length);
  text_finish(&repaired);
  _utf8 = copy_bytes(repaired.bytes, repaired.size);
  return self;
}

- (void)dealloc {
  free(_utf8);
  free(_units);
  [super dealloc];
}

- (NSUInteger)length {
  return _length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
  string_check_index(index, _length);
  return _units ? _units[index] : (unichar)_utf8[index];
}

- (const char *)UTF8String {
  return _utf8 ?: "";
}

@end
