// The runtime's fast paths, which the plugin carries as bitcode and inlines.
#pragma once

#include "abi/offsets.h"

#include "llvm/IR/IRBuilder.h"

#define QUOTED(text) #text
#define QUOTED_EXPANSION(macro) QUOTED(macro)
/// The symbol of one of the entry points in abi/entry.h.
#define ENTRY_NAME(name) QUOTED_EXPANSION(ENTRY(name))

namespace objcfast {

/// Lends a module the functions of runtime/fast/bitcode.c, and takes them away when it is
/// destroyed.
class FastPaths {
public:
  explicit FastPaths(llvm::Module &M) : M(M) {}
  FastPaths(const FastPaths &) = delete;
  FastPaths &operator=(const FastPaths &) = delete;
  ~FastPaths() { finish(); }

  /// Emits a call that finish() will inline.
  llvm::CallInst *call(llvm::IRBuilderBase &Builder, llvm::StringRef Name,
                       llvm::ArrayRef<llvm::Value *> Arguments);

  /// Has finish() replace a call to the runtime function `Name`, or to its intrinsic, by its body.
  void replace(llvm::CallBase &Call, llvm::StringRef Name);

  void finish();

  /// Whether the instruction came from a fast path.
  static bool isInlined(const llvm::Instruction &I);

private:
  llvm::Function *get(llvm::StringRef Name);

  llvm::Module &M;
  llvm::SmallVector<llvm::Function *> Lent;
  llvm::SmallVector<llvm::CallBase *> Pending;
};

/// The runtime function that a call is to, whether by name or through an ARC intrinsic; or "".
llvm::StringRef runtimeFunctionOf(const llvm::CallBase &Call);

/// Has the linkers refuse a runtime whose layout is not the one that the module now relies on.
void requireRuntimeLayout(llvm::Module &M);

/// Has calls to the runtime go through the GOT, which saves the jump in the PLT.
void bindRuntimeEagerly(llvm::Module &M);

} // namespace objcfast
