// Reports the IR stage's decisions under -Rpass=objcfast and -Rpass-missed=objcfast.
#pragma once

#include "Model/Attributes.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/LLVMContext.h"

namespace objcfast {

template <typename Remark>
void emitRemark(const llvm::Instruction &At, llvm::StringRef Name, const llvm::Twine &Message) {
  llvm::LLVMContext &Context = At.getContext();
  if (!Context.getLLVMRemarkStreamer() &&
      !Context.getDiagHandlerPtr()->isAnyRemarkEnabled("objcfast"))
    return;
  // A query entry repeats its method's lines, and code that LLVM has merged has no line.
  const llvm::Function &F = *At.getFunction();
  if (F.hasFnAttribute(attribute::IsQueryEntry))
    return;
  Remark Report("objcfast", Name,
                At.getDebugLoc() && At.getDebugLoc().getLine()
                    ? llvm::DiagnosticLocation(At.getDebugLoc())
                    : llvm::DiagnosticLocation(F.getSubprogram()),
                At.getParent());
  Report << Message.str();
  Context.diagnose(Report);
}

inline void remarkDone(const llvm::Instruction &At, llvm::StringRef Name,
                       const llvm::Twine &Message) {
  emitRemark<llvm::OptimizationRemark>(At, Name, Message);
}

inline void remarkMissed(const llvm::Instruction &At, llvm::StringRef Name,
                         const llvm::Twine &Message) {
  emitRemark<llvm::OptimizationRemarkMissed>(At, Name, Message);
}

inline constexpr llvm::StringRef OverBudget = "hotter code has used up the room to grow";

} // namespace objcfast
