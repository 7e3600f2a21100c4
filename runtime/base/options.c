#include "base/options.h"

#include "base/memory.h"
#include "base/report.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct options options;

static const struct option {
  const char **value;
  const char *variable, *help;
} table[] = {
#define DESCRIBE_OPTION(field, variable, help) {&options.field, #variable, help},
    RUNTIME_OPTIONS(DESCRIBE_OPTION)};

static const char *parse(const char *text) {
  if (!text || !*text || !strcasecmp(text, "NO") || !strcmp(text, "0"))
    return NULL;
  return !strcasecmp(text, "YES") || !strcmp(text, "1") ? "" : copy_string(text);
}

void options_read(void) {
  for (size_t i = 0; i < COUNT_OF(table); i++)
    *table[i].value = parse(secure_getenv(table[i].variable));
  if (!options.help)
    return;
  report("set a variable to YES, or to a class name to limit it to that class");
  for (size_t i = 0; i < COUNT_OF(table); i++)
    report("%-30s %s", table[i].variable, table[i].help);
}

bool option_names(const char *option, const char *class_name) {
  return !*option || !strcmp(option, class_name);
}
