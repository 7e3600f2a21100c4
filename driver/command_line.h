// Reads a Clang command line just far enough to tell what the driver must add to it.

#pragma once

#include "arguments.h"

struct command_line {
  struct arguments for_clang; // Without the driver's own option, and open to more options after it.
  bool omits_plugin;
  bool saves_temporaries;
  bool links;
  bool is_relocatable;
  bool is_static;
  bool names_static_runtime, names_static_root;
  bool omits_default_libraries;
};

struct command_line command_line_read(const struct arguments *arguments);
