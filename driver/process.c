#include "process.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *folder_above_program(int levels) {
  char *path = realpath("/proc/self/exe", NULL);
  if (!path)
    err(EXIT_FAILURE, "cannot find its own folder through /proc/self/exe");
  for (int level = 0; level < levels && strrchr(path, '/'); level++)
    *strrchr(path, '/') = 0;
  return path;
}

void hand_over(const char *program, const struct arguments *arguments, bool in_response_file) {
  struct arguments command = {0};
  APPEND(&command, program);
  if (in_response_file)
    APPEND(&command, arguments_as_response_file(arguments));
  else
    arguments_append_all(&command, arguments->items);
  execvp(program, (char *const *)command.items);
  err(EXIT_FAILURE, "cannot run %s", program);
}
