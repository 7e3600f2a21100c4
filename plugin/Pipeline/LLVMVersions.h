// Where the supported versions of LLVM differ. Rewrite/ClangVersions.h does the same for Clang.
#pragma once

#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif
