// The runtime's fast paths, which the plugin carries as bitcode. A use of one is either inlined, or
// calls the image's own copy: a hidden function, of which the linker keeps one.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace objcfast {

/// Lends a module the functions of runtime/fast/bitcode.c, and takes them away when it is
/// destroyed.
class FastPaths {
public:
  explicit FastPaths(llvm::Module &M) : M(M) {}
  FastPaths(const FastPaths &) = delete;
  FastPaths &operator=(const FastPaths &) = delete;
  ~FastPaths();

  /// Emits a call that will be inlined.
  llvm::CallInst *call(llvm::IRBuilderBase &Builder, llvm::StringRef Name,
                       llvm::ArrayRef<llvm::Value *> Arguments);

  /// Has a call go to the fast path instead, if their types agree.
  void redirect(llvm::CallBase &Call, llvm::StringRef Name, bool Inlines);

  /// A use of the result stands for the image's copy.
  llvm::Function *get(llvm::StringRef Name);

private:
  llvm::Function &copyFor(llvm::Function &Original, const llvm::Function &Caller);
  bool replaceUsesByCopies(llvm::Function &Original);

  llvm::Module &M;
  llvm::SmallVector<llvm::Function *> Lent;
  llvm::SmallVector<llvm::CallBase *> ToInline;
};

/// Has the linkers refuse a runtime whose layout is not the one that the module now relies on.
void requireRuntimeLayout(llvm::Module &M);

/// Has calls to the runtime go through the GOT, which saves the jump in the PLT.
void bindRuntimeEagerly(llvm::Module &M);

} // namespace objcfast
