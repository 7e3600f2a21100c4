// A second copy of some of a function's blocks, which may be entered and left anywhere.
#pragma once

#include "llvm/IR/BasicBlock.h"

namespace objcfast {

class BlockCopies {
public:
  /// Nothing leads to the copies yet, and they lead to the originals.
  BlockCopies(llvm::ArrayRef<llvm::BasicBlock *> Blocks, llvm::StringRef Suffix);

  /// Null for a block that has no copy.
  llvm::BasicBlock *of(llvm::BasicBlock *Block) const {
    return llvm::cast_or_null<llvm::BasicBlock>(Copies.lookup(Block));
  }

  /// These have a block go on to copies, where there are any.
  void connectCopyOf(llvm::BasicBlock *Block, const llvm::BasicBlock *Except = nullptr) {
    connect(of(Block), Block, Except);
  }
  void redirect(llvm::BasicBlock *Block) { connect(Block, Block); }

  /// The last step. Each copied value has two definitions, and its uses may be reached from either.
  void mergeValues();

private:
  void connect(llvm::BasicBlock *From, llvm::BasicBlock *Like,
               const llvm::BasicBlock *Except = nullptr);

  llvm::ArrayRef<llvm::BasicBlock *> Copied;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Copies;
};

/// Has the entrances lead to a copy of the blocks. Unless `CopiesLoop`, what goes back to the first
/// block goes to the original.
void copyFor(llvm::ArrayRef<llvm::BasicBlock *> Entrances,
             llvm::ArrayRef<llvm::BasicBlock *> Blocks, bool CopiesLoop);

} // namespace objcfast
