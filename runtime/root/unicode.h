// UTF-8 and UTF-16, one code point at a time.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, NOT_UTF8 = -1 };

/// Reads a code point and advances `*at`, which is before `end`. Passes one byte if it is NOT_UTF8.
int32_t utf8_read(const char **at, const char *end);

/// Writes U+FFFD for a number that is no character.
void utf8_write(FILE *out, uint32_t code_point);

/// Writes U+FFFD for half a surrogate pair.
void utf8_write_units(FILE *out, const uint16_t *units, size_t count);

/// Stores one or two code units, and returns how many.
size_t utf16_store(uint16_t *units, uint32_t code_point);
