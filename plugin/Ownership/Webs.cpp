#include "Ownership/Webs.h"

#include "Model/Operations.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace objcfast {

Webs::Webs(Function &F) {
  DenseMap<const Value *, SmallVector<Value *, 1>> Links;
  auto Link = [&](Value *A, Value *B) {
    if (!A->getType()->isPointerTy() || A->getType() != B->getType())
      return;
    Links[A].push_back(B);
    Links[B].push_back(A);
  };
  for (Instruction &I : instructions(F)) {
    if (isa<ICmpInst>(I))
      Link(I.getOperand(0), I.getOperand(1));
    else if (isa<PHINode, SelectInst, FreezeInst>(I))
      for (Value *Joined : I.operands())
        Link(&I, Joined);
  }
  for (const CallBase *Counting : callsTo(F, {Op::Retain, Op::Release})) {
    Value *Leader = Counting->getArgOperand(0);
    for (SmallVector<Value *> Work{Leader}; !Work.empty();)
      if (Value *Name = Work.pop_back_val();
          !isa<ConstantData>(Name) && Leaders.try_emplace(Name, Leader).second)
        append_range(Work, Links[Name]);
  }
}

} // namespace objcfast
