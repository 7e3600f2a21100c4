// What block_imp.c and its assembly agree on.
//
// Trampolines come in chunks: a span of code, and after it a span of data of the same size. Each
// trampoline finds its slot one span further on, so they are all copies of one template.
#pragma once

/// A multiple of every page size that Linux has on these processors.
#define TRAMPOLINE_SPAN 0x10000
#define TRAMPOLINE_SIZE 16
#define TRAMPOLINE_ENTRY_OFFSET 8
#define BLOCK_INVOKE_OFFSET 16
