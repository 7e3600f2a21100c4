// What the libFuzzer targets share. They are linked with the parsers' sources, not with the
// runtime.
#pragma once

#include "abi/metadata.h"
#include "base/report.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : __builtin_trap())

static void fuzz(const char *text);

static jmp_buf refused;

/// A refusal is a right answer.
void fatal(const char *format __attribute__((unused)), ...) { longjmp(refused, 1); }
void report(const char *format __attribute__((unused)), ...) {}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = strndup((const char *)data, size);
  if (!setjmp(refused))
    fuzz(text);
  free(text);
  return 0;
}
