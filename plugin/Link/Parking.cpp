// Under LTO the optimiser waits for the link. Not every linker runs it, so the bitcode is parked in
// a form that is right as it stands, and resumed by a linker that has loaded the passes.
//
//   define @method() "objcfast-autoreleases-result"        define @method() "objcfast-parked"
//     call @objcfast.hand_over(%x)                  <=>      store volatile %x, !objcfast.parked
//     ret %result                                            ret (autorelease %result)
#include "Link/Offers.h"
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Markers.h"
#include "Model/Operations.h"
#include "Model/Results.h"
#include "Model/Send.h"
#include "Pipeline/Passes.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr StringLiteral Parked = "objcfast-parked", ParkedResult = "objcfast-parked-result";
constexpr StringLiteral ParkedCall = "objcfast.parked";
/// Bitcode from another release is left as it is.
constexpr StringLiteral Release = QUOTED_EXPANSION(LAYOUT_SYMBOL);

// ARC's optimiser leaves these, and LLVM 19's linkers cannot compile them. A call with an attached
// retain must keep its result, which the second sees to by using it.
constexpr StringLiteral KeepsAlive = "llvm.objc.clang.arc.use";
constexpr StringLiteral KeepsResult = "llvm.objc.clang.arc.noop.use";

/// Assembly would do as a use too, but ThinLTO does not import a function that has any.
void parkCalls(Function &F) {
  AllocaInst *Slot = nullptr;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    StringRef Callee = externalCallee(I);
    if (opOf(I) != Op::HandOver && Callee != KeepsResult && Callee != KeepsAlive)
      continue;
    if (opOf(I) == Op::HandOver || (Callee == KeepsResult && !Send::match(*I.getOperand(0)))) {
      IRBuilder<> Builder(&I);
      if (!Slot)
        Slot = newLocal(F, Builder.getPtrTy());
      Builder.CreateStore(I.getOperand(0), Slot, /*isVolatile=*/true)
          ->setMetadata(ParkedCall,
                        MDNode::get(F.getContext(), MDString::get(F.getContext(), Callee)));
    }
    I.eraseFromParent();
  }
}

void resumeCalls(Function &F) {
  AllocaInst *Slot = nullptr;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const MDNode *Callee = I.getMetadata(ParkedCall);
    if (!Callee)
      continue;
    IRBuilder<> Builder(&I);
    if (cast<MDString>(Callee->getOperand(0))->getString() == KeepsResult)
      Builder.CreateCall(F.getParent()->getOrInsertFunction(
                             KeepsResult, FunctionType::get(Builder.getVoidTy(), true)),
                         I.getOperand(0));
    else
      emit(Builder, Op::HandOver, I.getOperand(0));
    Slot = cast<AllocaInst>(I.getOperand(1));
    I.eraseFromParent();
  }
  if (Slot)
    Slot->eraseFromParent();
}

bool isObjectiveC(Function &F) {
  return F.hasFnAttribute(attribute::AutoreleasesResult) ||
         any_of(instructions(F), [](Instruction &I) {
           return operationOf(I) || externalCallee(I).contains("objc");
         });
}

} // namespace

bool isParked(const Function &F) {
  return !F.isDeclaration() && F.getFnAttribute(Parked).getValueAsString() == Release;
}

PreservedAnalyses ParkPass::run(Module &M, ModuleAnalysisManager &) {
  const std::vector<Marker> Kind = takeMarkers(M, marker::PreparesForLTO);
  if (Kind.empty())
    return PreservedAnalyses::all();
  NamedMDNode *Annotated = M.getNamedMetadata(AwaitsLowering);
  for_each(M, stopHoldingBack);
  if (Annotated && Kind.front().Subject == marker::Thin)
    makeOffers(M);
  for (Function &F : M) {
    if (Annotated && mayOptimize(F))
      F.addFnAttr(Parked, Release);
    if (F.hasFnAttribute(attribute::AutoreleasesResult)) {
      restoreAutorelease(F);
      F.addFnAttr(ParkedResult);
    }
    parkCalls(F);
  }
  if (Annotated)
    M.eraseNamedMetadata(Annotated);
  removeUnusedOperations(M);
  return PreservedAnalyses::none();
}

PreservedAnalyses ResumePass::run(Module &M, ModuleAnalysisManager &) {
  M.getOrInsertNamedMetadata(AwaitsLowering);
  M.getOrInsertNamedMetadata(IsLinked);
  for (Function &F : M) {
    // It comes from a file in another language, or one that was compiled with other options.
    if (!isParked(F)) {
      if (!F.isDeclaration())
        F.addFnAttr(OptOutName);
      continue;
    }
    resumeCalls(F);
    if (F.hasFnAttribute(ParkedResult))
      postponeAutorelease(F);
    F.removeFnAttr(ParkedResult);
    F.removeFnAttr(Parked);
  }
  return PreservedAnalyses::none();
}

// LLVM would go on to inline imported code as it was parked. The definition in its own file is
// optimised, and so is the better one to call.
PreservedAnalyses DropImportsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  functionAnalyses(M, Analyses).clear();
  removeOffers(M);
  for (Function &F : M) {
    if (F.hasAvailableExternallyLinkage() && isObjectiveC(F)) {
      F.removeFnAttr(attribute::AutoreleasesResult);
      F.deleteBody();
      forgetInferences(F);
    }
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses FinishLinkPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : M)
    parkCalls(F);
  if (NamedMDNode *Mark = M.getNamedMetadata(IsLinked))
    M.eraseNamedMetadata(Mark);
  return PreservedAnalyses::none();
}

} // namespace objcfast
