#include "Model/Results.h"

#include "Model/Attributes.h"
#include "Model/Operations.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {

void postponeAutorelease(Function &Method) {
  SmallVector<Instruction *, 1> Autoreleases;
  for (BasicBlock &Block : Method) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    Instruction *Last = Return ? Return->getPrevNode() : nullptr;
    if (Last &&
        is_contained({"llvm.objc.autoreleaseReturnValue", "objc_autoreleaseReturnValue"},
                     externalCallee(*Last)) &&
        is_contained<Value *>({Last, Last->getOperand(0)}, Return->getReturnValue()))
      Autoreleases.push_back(Last);
    else if (Return)
      return;
  }
  for (Instruction *Autorelease : Autoreleases) {
    Autorelease->replaceAllUsesWith(Autorelease->getOperand(0));
    Autorelease->eraseFromParent();
    Method.addFnAttr(attribute::AutoreleasesResult);
  }
}

void restoreAutorelease(Function &Method) {
  Method.removeFnAttr(attribute::AutoreleasesResult);
  forgetInferences(Method);
  for (BasicBlock &Block : Method)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator()))
      returnAutoreleased(*Return, Return->getReturnValue());
}

// As an ordinary call whose result is returned, it stays the tail call that the hand-off needs.
void returnAutoreleased(Instruction &Placeholder, Value *Result) {
  IRBuilder<> Builder(&Placeholder);
  CallInst *Tail =
      Builder.CreateCall(Placeholder.getModule()->getOrInsertFunction(
                             "objc_autoreleaseReturnValue", Result->getType(), Result->getType()),
                         Result);
  Tail->setTailCall();
  Tail->setDoesNotThrow();
  Builder.CreateRet(Tail);
  Placeholder.eraseFromParent();
}

void forgetInferences(Function &F) {
  for (Attribute::AttrKind Kind :
       {Attribute::Memory, Attribute::NoSync, Attribute::NoFree, Attribute::NoRecurse,
        Attribute::WillReturn, Attribute::NoUnwind})
    F.removeFnAttr(Kind);
  AttributeList Old = F.getAttributes();
  for (Argument &Each : F.args())
    if (Each.getType()->isPointerTy() && !Each.hasStructRetAttr() && !Each.hasByValAttr())
      Old = Old.removeParamAttributes(F.getContext(), Each.getArgNo());
  F.setAttributes(Old);
}

} // namespace objcfast
