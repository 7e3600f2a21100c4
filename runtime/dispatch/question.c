#include "dispatch/question.h"

#include <string.h>

static thread_local const struct question *innermost;

bool question_is_open(const void *asked, const char *name) {
  for (const struct question *each = innermost; each; each = each->outer)
    if (each->asked == asked && strcmp(each->name, name) == 0)
      return true;
  return false;
}

struct question *question_open(struct question *question) {
  question->outer = innermost;
  innermost = question;
  return question;
}

void question_close(struct question *const *question) { innermost = (*question)->outer; }
