// What the drivers and the linker stand-in share: where they are, and how they hand over.

#pragma once

#include "arguments.h"

// Returns the folder that lies `levels` above this program's file.
const char *folder_above_program(int levels);

// Replaces this process. What came in a response file may be more than the kernel takes as
// arguments, and so goes on in one.
[[noreturn]] void hand_over(const char *program, const struct arguments *arguments,
                            bool in_response_file);
