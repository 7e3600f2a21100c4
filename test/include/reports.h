// Checks what the runtime says on stderr while the program goes on.
#pragma once

#include "check.h"

/// Runs the statements, which must write `message` to stderr. An empty message demands silence.
#define CHECK_REPORTS(message, ...)                                                                \
  do {                                                                                             \
    FILE *log_ = tmpfile();                                                                        \
    int stderr_ = dup(STDERR_FILENO);                                                              \
    CHECK(log_ &&stderr_ >= 0 && dup2(fileno(log_), STDERR_FILENO) >= 0);                          \
    __VA_ARGS__;                                                                                   \
    dup2(stderr_, STDERR_FILENO);                                                                  \
    close(stderr_);                                                                                \
    char said_[4096] = "";                                                                         \
    CHECK(pread(fileno(log_), said_, sizeof said_ - 1, 0) >= 0);                                   \
    fclose(log_);                                                                                  \
    if (*(message) ? !strstr(said_, message) : *said_)                                             \
      FAIL("expected the report \"%s\"; stderr was: %s", message, said_);                          \
  } while (0)
