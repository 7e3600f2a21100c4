// A small immutable string, and NSLog. Part of <objc/NSObject.h>.
//
// A format has printf's conversions, and `%@` for an object's description, `%C` for a unichar and
// `%S` for a string of them. `%n` stores nothing. From the first thing that is not a conversion, or
// has a width or precision above a million, the rest of a format is printed as it stands. So is the
// whole of one whose numbered arguments (`%2$@`) leave a gap or disagree.
#include <objc/NSObject.h>

#if defined(__OBJC__) && !defined(OBJCFAST_NSSTRING_H)
#define OBJCFAST_NSSTRING_H

#include <stdarg.h>

/// One UTF-16 code unit.
typedef uint16_t unichar;

#define NS_FORMAT_FUNCTION(string, first) __attribute__((format(__NSString__, string, first)))

/// A subclass need only define -length and -characterAtIndex:.
@interface NSString : NSObject <NSCopying>
/// Nil if the text is NULL or is not UTF-8.
+ (instancetype)stringWithUTF8String:(const char *)text;
- (instancetype)initWithUTF8String:(const char *)text;
/// Bytes from `%s` that are not UTF-8 become U+FFFD.
+ (instancetype)stringWithFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (instancetype)initWithFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (instancetype)initWithFormat:(NSString *)format
                     arguments:(va_list)arguments NS_FORMAT_FUNCTION(1, 0);

/// In UTF-16 code units.
- (NSUInteger)length;
/// Aborts if the index is not below the length.
- (unichar)characterAtIndex:(NSUInteger)index;
/// Good until the string dies or the current pool is popped; for a literal, for ever.
- (const char *)UTF8String __attribute__((objc_returns_inner_pointer));
- (BOOL)isEqualToString:(NSString *)other;
- (NSString *)stringByAppendingString:(NSString *)other;
@end

/// The class of `@"..."`, unless that is at most eight ASCII characters: then it is a tagged
/// pointer.
@interface NSConstantString : NSString {
  uint32_t _flags;
  uint32_t _length;
  uint32_t _size;
  uint32_t _hash;
  const void *_characters;
}
@end

/// Writes one line to stderr: the time, the program's name, its process and thread, and the text.
OBJC_EXPORT void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);
OBJC_EXPORT void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0);

#endif
