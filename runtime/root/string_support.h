// What the string classes and NSLog share.
#pragma once

#include <objc/NSObject.h>
#include <stdio.h>

/// Writes a string as UTF-8, by -length and -characterAtIndex: alone.
void string_write(FILE *out, NSString *string);

void string_write_format(FILE *out, NSString *format, va_list arguments);

/// Aborts unless the index is below the length.
void string_check_index(NSUInteger index, NSUInteger length);
