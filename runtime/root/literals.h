// The classes of string literals.
#pragma once

/// Gives the tagged pointers that Clang makes of short literals their class.
void register_tiny_strings(void);
