// Formats agree with printf, add %@, and are safe whatever they hold.
// RUN: %check_program -Wno-format -Wno-format-security
#include "check.h"

#include <limits.h>
#include <objc/NSObject.h>

#define CHECK_FORMAT(expected, ...)                                                                \
  @autoreleasepool {                                                                               \
    CHECK_STR(([[NSString stringWithFormat:@__VA_ARGS__] UTF8String]), expected);                  \
  }

#define CHECK_LIKE_PRINTF(...)                                                                     \
  do {                                                                                             \
    char printed[512];                                                                             \
    snprintf(printed, sizeof printed, __VA_ARGS__);                                                \
    CHECK_FORMAT(printed, __VA_ARGS__);                                                            \
  } while (0)

static void printf_conversions(void) {
  CHECK_LIKE_PRINTF("%d %i %u %o %x %X 100%%", -1, INT_MIN, -1, 8, -2, 255);
  CHECK_LIKE_PRINTF("%hhd %hhu %hd %hu", 200, -1, 40000, -1);
  CHECK_LIKE_PRINTF("%ld %llu %zu %td %jx", LONG_MIN, ULLONG_MAX, (size_t)7, -7L, -1L);
  CHECK_LIKE_PRINTF("[%5d|%-5d|%05d|%+d|% d|%#x|%.3d|%.d]", 1, 2, 3, 4, 5, 6, 7, 0);
  CHECK_LIKE_PRINTF("%f %.2e %G %a %lf %10.3Lf", 1.5, 12345.678, 1e-9, 0.5, -0.0, 2.25L);
  CHECK_LIKE_PRINTF("[%*d|%*d|%.*f|%.*f]", 4, 1, -4, 2, 1, 2.25, -1, 2.25);
  CHECK_LIKE_PRINTF("[%s|%6s|%-6s|%.2s|%c|%3c]", "é", "ab", "ab", "abc", 'x', 'y');
  CHECK_LIKE_PRINTF("%p %20p", (void *)0x1234, (void *)-1L);
  CHECK_LIKE_PRINTF("%3$s %1$d %1$x %2$*4$.1f", 17, 0.25, "third", 6);
  CHECK_LIKE_PRINTF("%d %d %d %d %d %d %d %d %g %g %g %g %g %g %g %g %g %s", 1, 2, 3, 4, 5, 6, 7, 8,
                    1., 2., 3., 4., 5., 6., 7., 8., 9., "on the stack");
}

@interface Silent : NSObject
@end
@implementation Silent
- (NSString *)description {
  return nil;
}
@end

static void objects_and_wide_text(void) {
  CHECK_FORMAT("hi café NSObject (null) (null)", "%@ %@ %@ %@ %@", @"hi", @"café", [NSObject class],
               nil, [[Silent new] autorelease]);
  CHECK_FORMAT("[  é|é  |ét]", "[%3@|%-3@|%.2@]", @"é", @"é", @"été");
  CHECK_FORMAT("b a", "%2$@ %1$@", @"a", @"b");
  CHECK_FORMAT("€ 😀 é😀 été", "%C %lc %S %ls", 0x20ac, L'😀', u"é😀", L"été");
  CHECK_FORMAT("(null) (null) 0x0", "%s %S %p", NULL, NULL, NULL);
  char expected[64];
  snprintf(expected, sizeof expected, "<Protocol: %p>", @protocol(NSObject));
  CHECK_FORMAT(expected, "%@", @protocol(NSObject));
}

static void malformed_formats_are_text(void) {
  int untouched = 7;
  CHECK_FORMAT("ab1", "a%nb%d", &untouched, 1);
  CHECK_EQ(untouched, 7);
  CHECK_FORMAT("1 is 100%", "%d is 100%", 1);
  CHECK_FORMAT("1 %y %s %%", "%d %y %s %%", 1);
  CHECK_FORMAT("%l", "%l");
  CHECK_FORMAT("%.*", "%.*");
  CHECK_FORMAT("%99999999999999999999d", "%99999999999999999999d");
  CHECK_FORMAT("%.1000001f", "%.1000001f");
  CHECK_FORMAT("%2$s", "%2$s");
  CHECK_FORMAT("%0$s", "%0$s");
  CHECK_FORMAT("%99999999999$s", "%99999999999$s");
  CHECK_FORMAT("%1$d %1$s", "%1$d %1$s", 1);
  CHECK_FORMAT("%1$d %s", "%1$d %s", 1);
  CHECK_FORMAT("%@ %n", "%s", "%@ %n");
  CHECK_FORMAT("ab", "%.*s", 2, (char[]){'a', 'b'});
  @autoreleasepool {
    CHECK_EQ(([[NSString stringWithFormat:@"%*d", INT_MIN, 1] length]), 1000000);
  }
}

RUN_CASES(CASE(printf_conversions), CASE(objects_and_wide_text), CASE(malformed_formats_are_text))
