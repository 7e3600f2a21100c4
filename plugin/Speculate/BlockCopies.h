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
  void connectCopyOf(llvm::BasicBlock *Block) { connect(of(Block), Block); }
  void redirect(llvm::BasicBlock *Block) { connect(Block, Block); }

  /// The last step. Each copied value has two definitions, and its uses may be reached from either.
  void mergeValues();

private:
  void connect(llvm::BasicBlock *From, llvm::BasicBlock *Like);

  llvm::ArrayRef<llvm::BasicBlock *> Copied;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Copies;
};

} // namespace objcfast
