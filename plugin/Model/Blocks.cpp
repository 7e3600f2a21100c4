#include "Model/Blocks.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned BodyField = 3, BodyOffset = 16;

/// The block, if this is the address of one's function.
Value *blockAround(Value *Address, const DataLayout &Layout) {
  APInt Offset(64, 0);
  Value *Block = Address->stripAndAccumulateConstantOffsets(Layout, Offset, true);
  return Offset == BodyOffset ? Block : nullptr;
}

Value *storedBodyOf(AllocaInst &Literal) {
  SmallVector<Value *, 1> Stored;
  bool IsBlock = false;
  for (User *Each : Literal.users()) {
    if (auto *Isa = dyn_cast<StoreInst>(Each))
      IsBlock |= Isa->getValueOperand()->getName() == "_NSConcreteStackBlock";
    if (isa<GetElementPtrInst>(Each) && blockAround(Each, Literal.getDataLayout()) == &Literal)
      for (User *Access : Each->users())
        if (isa<StoreInst>(Access))
          Stored.push_back(Access->getOperand(0));
  }
  return IsBlock && !Stored.empty() && all_equal(Stored) ? Stored.front() : nullptr;
}

} // namespace

bool isBlockBody(const Function &F) { return F.getName().contains("_block_invoke"); }

Function *bodyOfLiteral(Value &Block) {
  Value *Body = nullptr;
  if (auto *Local = dyn_cast<AllocaInst>(&Block))
    Body = storedBodyOf(*Local);
  else if (auto *Global = dyn_cast<GlobalVariable>(&Block);
           Global && Global->hasInitializer() && Global->getName().starts_with("__block_literal"))
    Body = Global->getInitializer()->getAggregateElement(BodyField);
  auto *Found = dyn_cast_or_null<Function>(Body);
  return Found && isBlockBody(*Found) ? Found : nullptr;
}

Value *blockCalledBy(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || Call->arg_size() <= Call->hasStructRetAttr())
    return nullptr;
  Value *Block = Call->getArgOperand(Call->hasStructRetAttr());
  if (auto *Load = dyn_cast<LoadInst>(Call->getCalledOperand()))
    return blockAround(Load->getPointerOperand(), I.getDataLayout()) == Block ? Block : nullptr;
  return Call->getCalledFunction() && isBlockBody(*Call->getCalledFunction()) ? Block : nullptr;
}

} // namespace objcfast
