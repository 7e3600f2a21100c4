// Reads a Clang command line just far enough to tell what the driver must add to it.

#pragma once

#include "arguments.h"

struct command_line {
  struct arguments for_clang; // Without the driver's own option, and open to more options after it.
  bool omits_plugin;
  bool saves_temporaries;
  bool has_linkable_input; // Anything but a header to precompile.
  bool makes_no_image;     // Stops before linking, or links with -r.
  bool is_static;
  bool names_static_runtime, names_static_root;
  bool omits_default_libraries;
};

struct command_line command_line_read(const struct arguments *arguments);
