// -framework NAME, for the libraries that scripts/foundation adds to a prefix.

#pragma once

#include "arguments.h"

// Returns the folder that holds their lib/ and include/, or null if the script has not run.
const char *find_foundation(const char *library_dir);

// Appends the libraries of a framework. Exits with an error if it is unknown or was not built.
void append_framework(struct arguments *list, const char *name, const char *foundation);
