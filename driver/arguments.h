// Lists of arguments, and the response files that hold them.

#pragma once

#include <stddef.h>

// Null-terminated once it holds anything. It owns none of the strings.
struct arguments {
  const char **items;
  size_t count, capacity;
};

void arguments_append(struct arguments *list, const char *argument);

// Takes a null-terminated array, or null.
void arguments_append_all(struct arguments *list, const char *const *arguments);

#define APPEND(list, ...) arguments_append_all(list, (const char *const[]){__VA_ARGS__, NULL})

// Returns an @FILE argument that stands for the list, in this process and in those that it runs.
const char *arguments_as_response_file(const struct arguments *list);

// Returns a new string that lasts as long as the process.
__attribute__((format(printf, 1, 2))) const char *format(const char *pattern, ...);
