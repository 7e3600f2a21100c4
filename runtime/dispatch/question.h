// The questions that this thread has put to the program's code, such as a resolver or a class hook.
// Code that asks the runtime about the very thing that it was asked must not be asked again.
#pragma once

#include "base/compiler.h"

struct question {
  const void *asked;
  const char *name;
  const struct question *outer;
};

bool question_is_open(const void *asked, const char *name);

struct question *question_open(struct question *question);
void question_close(struct question *const *question);

/// Keeps the question open to the end of the enclosing scope.
#define SCOPED_QUESTION(asked, name)                                                               \
  ON_SCOPE_EXIT(question_close)                                                                    \
  struct question *const PASTE(question_, __LINE__) =                                              \
      question_open(&(struct question){asked, name, NULL})
