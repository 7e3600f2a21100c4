#include "Model/Remarks.h"

#include "Model/Attributes.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;

namespace objcfast {
namespace {

template <typename Remark>
void emitRemark(const Instruction &At, const DILocation *Where, StringRef Name,
                const Twine &Message) {
  LLVMContext &Context = At.getContext();
  if (!Context.getLLVMRemarkStreamer() &&
      !Context.getDiagHandlerPtr()->isAnyRemarkEnabled("objcfast"))
    return;
  // A query entry repeats its method's lines, and code that LLVM has merged has no line.
  const Function &F = *At.getFunction();
  if (F.hasFnAttribute(attribute::IsQueryEntry))
    return;
  Remark Report("objcfast", Name,
                Where && Where->getLine() ? DiagnosticLocation(Where)
                                          : DiagnosticLocation(F.getSubprogram()),
                At.getParent());
  Report << Message.str();
  Context.diagnose(Report);
}

const DILocation *outermost(const Instruction &I) {
  const DILocation *Where = I.getDebugLoc();
  while (Where && Where->getInlinedAt())
    Where = Where->getInlinedAt();
  return Where;
}

std::string thisObject(StringRef Class) {
  return "this " + (Class.empty() ? "object" : Class).str();
}

} // namespace

void remarkDone(const Instruction &At, StringRef Name, const Twine &Message) {
  emitRemark<OptimizationRemark>(At, At.getDebugLoc(), Name, Message);
}

void remarkMissed(const Instruction &At, StringRef Name, const Twine &Message) {
  emitRemark<OptimizationRemarkMissed>(At, At.getDebugLoc(), Name, Message);
}

void remarkAllocationRemoved(const Instruction &At, StringRef Class, StringRef Unless) {
  emitRemark<OptimizationRemark>(At, outermost(At), "AllocationRemoved",
                                 thisObject(Class) + " is not allocated" +
                                     (Unless.empty() ? "" : ", unless ") + Unless);
}

void remarkAllocationKept(const Instruction &At, StringRef Class, StringRef Reason) {
  emitRemark<OptimizationRemarkMissed>(At, outermost(At), "AllocationKept",
                                       thisObject(Class) + " is allocated: " + Reason);
}

std::string atLineOf(const Instruction &I) {
  // What the optimiser has added may have no line, unlike what it follows.
  for (const Instruction *Near = &I; Near; Near = Near->getPrevNode())
    if (const DILocation *Where = outermost(*Near); Where && Where->getLine())
      return (" at " + Where->getFilename() + ":" + Twine(Where->getLine())).str();
  return "";
}

} // namespace objcfast
