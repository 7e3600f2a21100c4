#include "Model/OptOut.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {
namespace {

bool isOptOutAnnotation(const GlobalVariable &Global) {
  if (Global.getSection() != "llvm.metadata" || !Global.hasInitializer())
    return false;
  const auto *Text = dyn_cast<ConstantDataArray>(Global.getInitializer());
  return Text && Text->isCString() && Text->getAsCString() == OptOutName;
}

/// A function's annotation is an entry of llvm.global.annotations. Clang emits none for a method
/// or a block, so the rewriter gives each an annotated local variable.
Function *annotatedFunction(User &Annotation) {
  if (auto *OnLocal = dyn_cast<Instruction>(&Annotation))
    return OnLocal->getFunction();
  return dyn_cast<Function>(Annotation.getOperand(0));
}

void optOut(Function &F) {
  F.addFnAttr(OptOutName);
  // Once inlined, its sends would be optimised as the caller's.
  if (!F.hasFnAttribute(Attribute::AlwaysInline))
    F.addFnAttr(Attribute::NoInline);
}

} // namespace

bool markOptedOutFunctions(Module &M) {
  auto Name = find_if(M.globals(), isOptOutAnnotation);
  if (Name == M.global_end())
    return false;
  for (User *Annotation : Name->users())
    if (Function *F = annotatedFunction(*Annotation))
      optOut(*F);
  return true;
}

bool allowsOptimizer(const Function &F) {
  // A sanitizer must see the runtime's calls, and would report on the fast paths' loads.
  for (Attribute::AttrKind Kind :
       {Attribute::OptimizeNone, Attribute::OptimizeForSize, Attribute::MinSize, Attribute::Naked,
        Attribute::SanitizeAddress, Attribute::SanitizeHWAddress, Attribute::SanitizeThread,
        Attribute::SanitizeMemory})
    if (F.hasFnAttribute(Kind))
      return false;
  return !F.isDeclaration() && !F.hasFnAttribute(OptOutName);
}

bool mayOptimize(const Function &F) { return !F.isDeclarationForLinker() && allowsOptimizer(F); }

} // namespace objcfast
