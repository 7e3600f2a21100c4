// Tiny, constant, UTF-16 and heap strings are one kind of thing.
// RUN: %check_program
#include "check.h"

#include <objc/NSObject.h>

static void check_literal(NSString *literal, const char *utf8, NSUInteger length, unichar last) {
  const char *spelling;
  @autoreleasepool {
    spelling = [literal UTF8String];
    NSString *made = [NSString stringWithUTF8String:utf8];
    CHECK([literal length] == length && [made length] == length);
    CHECK([literal isEqual:made] && [made isEqual:literal] && [made hash] == [literal hash]);
    CHECK(![literal isEqual:[made stringByAppendingString:@"!"]]);
    CHECK(length == 0 || [literal characterAtIndex:length - 1] == last);
    CHECK_STR([made UTF8String], utf8);
    CHECK([[literal copy] autorelease] == literal);
  }
  for (int i = 0; i < 3; i++)
    [literal release];
  CHECK_STR(spelling, utf8);
  CHECK([literal UTF8String] == spelling);
}

static void literals_of_every_form(void) {
  check_literal(@"", "", 0, 0);
  check_literal(@"hi", "hi", 2, 'i');
  check_literal(@"~1234567", "~1234567", 8, '7');
  check_literal(@"123456789", "123456789", 9, '9');
  check_literal(@"café", "café", 4, 0xe9);
  check_literal(@"€ and 😀", "€ and 😀", 8, 0xde00);
}

static void bad_utf8_is_refused_or_replaced(void) {
  const char *const bad[] = {"\x80",
                             "\xc3",
                             "\xc0\xaf",
                             "\xe2\x82",
                             "\xed\xa0\x80",
                             "\xf4\x90\x80\x80",
                             "\xff\x80\x80\x80",
                             NULL};
  @autoreleasepool {
    for (size_t i = 0; i < COUNT_OF(bad); i++)
      CHECK([NSString stringWithUTF8String:bad[i]] == nil);
    CHECK([[NSString stringWithFormat:@"a%sb", "\xc3"] isEqual:@"a\uFFFDb"]);
  }
}

@interface Dots : NSString
@end
@implementation Dots
- (NSUInteger)length {
  return 3;
}
- (unichar)characterAtIndex:(NSUInteger)index {
  return '.';
}
@end

static void subclasses_need_two_methods(void) {
  @autoreleasepool {
    Dots *dots = [[Dots new] autorelease];
    CHECK([@"..." isEqual:dots] && [@("...") isEqual:dots]);
    CHECK_STR([dots UTF8String], "...");
    CHECK([[[NSString new] autorelease] isEqual:@""]);
    CHECK(![@"" isEqual:nil] && ![@"" isEqualToString:nil] && ![@"" isEqual:[NSObject class]]);
  }
}

static void index_is_checked(void) {
  CHECK_ABORTS("index 2 of a string of length 2", [@"hi" characterAtIndex:2]);
  CHECK_ABORTS("index 9 of a string of length 4", [@"café" characterAtIndex:9]);
  CHECK_ABORTS("index 0 of a string of length 0", [[NSString new] characterAtIndex:0]);
}

RUN_CASES(CASE(literals_of_every_form), CASE(bad_utf8_is_refused_or_replaced),
          CASE(subclasses_need_two_methods), CASE(index_is_checked))
