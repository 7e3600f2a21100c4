// Reads command lines with Clang's own option table and response-file parser.

#pragma once

#include "arguments.h"

// Appends each argument or, for an @FILE that exists, the arguments in the file. Returns whether
// there was any @FILE.
bool expand_response_files(struct arguments *list, int count, char **given);

struct command_line {
  // Without the driver's own options, and open to more options after it.
  struct arguments for_clang;
  struct arguments frameworks;
  bool omits_plugin;
  bool asks_for_editor_flags;
  bool saves_temporaries;
  bool has_linkable_input; // Anything but a header to precompile.
  bool is_relocatable, is_static;
  bool names_static_runtime, names_static_root;
  bool omits_default_libraries;
};

struct command_line command_line_read(const struct arguments *given);
