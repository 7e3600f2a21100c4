#include "Speculate/GenericScopes.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {

void giveScopesOfTheirOwn(ArrayRef<BasicBlock *> Generic) {
  Function &F = *Generic.front()->getParent();
  if (!F.getSubprogram() ||
      F.getSubprogram()->getUnit()->getEmissionKind() != DICompileUnit::FullDebug)
    return;
  DIBuilder Builder(*F.getParent());
  DIBasicType *Flag = Builder.createBasicType("_Bool", CHAR_BIT, dwarf::DW_ATE_boolean);
  DenseMap<const DILocalScope *, DILocalVariable *> Variables;
  for (BasicBlock *Block : Generic) {
    const DILocation *Previous = nullptr;
    for (Instruction &I : *Block) {
      const DILocation *Where = I.getDebugLoc();
      if (!Where || isa<PHINode>(I))
        continue;
      DILocalVariable *&Variable = Variables[Where->getScope()];
      if (!Variable)
        Variable = Builder.createAutoVariable(
            Builder.createLexicalBlock(Where->getScope(), Where->getFile(), 0, 0), "__generic_copy",
            Where->getFile(), 0, Flag, /*AlwaysPreserve=*/false, DINode::FlagArtificial);
      const DILocation *Moved =
          DILocation::get(F.getContext(), Where->getLine(), Where->getColumn(),
                          Variable->getScope(), Where->getInlinedAt());
      I.setDebugLoc(Moved);
      if (!Previous || Previous->getScope() != Moved->getScope() ||
          Previous->getInlinedAt() != Moved->getInlinedAt())
        Block->insertDbgRecordBefore(
            DbgVariableRecord::createDbgVariableRecord(ConstantInt::getTrue(F.getContext()),
                                                       Variable, Builder.createExpression(), Moved),
            I.getIterator());
      Previous = Moved;
    }
  }
}

} // namespace objcfast
