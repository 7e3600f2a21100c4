#include "Speculate/BlockCopies.h"

#include "Speculate/GenericScopes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace objcfast {

// For now a copy's operands are the originals, unless they come earlier in its own block.
BlockCopies::BlockCopies(ArrayRef<BasicBlock *> Blocks, StringRef Suffix) : Copied(Blocks) {
  for (BasicBlock *Block : Copied) {
    ValueToValueMapTy Local;
    BasicBlock *Copy = CloneBasicBlock(Block, Local, Suffix, Block->getParent());
    Copies[Block] = Copy;
    for (auto [Original, Made] : zip(*Block, *Copy)) {
      Copies[&Original] = &Made;
      if (!isa<PHINode>(Made))
        RemapInstruction(&Made, Local, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges);
      RemapDbgRecordRange(Block->getModule(), Made.getDbgRecordRange(), Local,
                          RF_IgnoreMissingLocals | RF_NoModuleLevelChanges);
    }
    for (PHINode &Phi : Copy->phis())
      Phi.removeIncomingValueIf([](unsigned) { return true; }, /*DeletePHIIfEmpty=*/false);
  }
}

/// `Like` is the block that the phis of its successors know of.
void BlockCopies::connect(BasicBlock *From, BasicBlock *Like, const BasicBlock *Except) {
  Instruction *Branch = From->getTerminator();
  for (unsigned Index = 0; Index < Branch->getNumSuccessors(); ++Index) {
    BasicBlock *Original = Branch->getSuccessor(Index);
    BasicBlock *Copy = Original == Except ? nullptr : of(Original);
    if (!Copy && From == Like)
      continue;
    Branch->setSuccessor(Index, Copy ? Copy : Original);
    for (auto [Phi, Target] : zip(Original->phis(), Branch->getSuccessor(Index)->phis()))
      Target.addIncoming(Phi.getIncomingValueForBlock(Like), From);
    if (From == Like)
      Original->removePredecessor(From, /*KeepOneInputPHIs=*/true);
  }
}

void BlockCopies::mergeValues() {
  SmallVector<std::pair<Instruction *, SmallVector<Use *>>> Merged;
  for (BasicBlock *Block : Copied) {
    for (Instruction &I : *Block) {
      SmallVector<Use *> Elsewhere;
      for (Use &Each : I.uses())
        if (isa<PHINode>(Each.getUser()) || cast<Instruction>(Each.getUser())->getParent() != Block)
          Elsewhere.push_back(&Each);
      if (!Elsewhere.empty() || I.isUsedByMetadata())
        Merged.emplace_back(&I, std::move(Elsewhere));
    }
  }
  SSAUpdater Updater;
  for (auto &[Original, Uses] : Merged) {
    Updater.Initialize(Original->getType(), Original->getName());
    Updater.AddAvailableValue(Original->getParent(), Original);
    Updater.AddAvailableValue(of(Original->getParent()), Copies[Original]);
    for (Use *Each : Uses)
      Updater.RewriteUse(*Each);
    Updater.UpdateDebugValues(Original);
  }
}

void copyFor(ArrayRef<BasicBlock *> Entrances, ArrayRef<BasicBlock *> Blocks, bool CopiesLoop) {
  BlockCopies Copies(Blocks, ".copy");
  for (BasicBlock *Block : Blocks)
    Copies.connectCopyOf(Block, CopiesLoop ? nullptr : Blocks.front());
  for (BasicBlock *From : Entrances)
    Copies.redirect(From);
  Copies.mergeValues();
  giveScopesOfTheirOwn(Blocks);
}

} // namespace objcfast
