// The IR stage's passes. Each has a name by which `opt` runs it, and its source file opens with the
// change that it makes.
#pragma once

#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

// X(class, name)
#define OBJCFAST_MODULE_PASSES(X)                                                                  \
  X(AnnotatePass, "objcfast-annotate")                                                             \
  X(ReadProfilePass, "objcfast-read-profile")                                                      \
  X(NumberSendsPass, "objcfast-number-sends")                                                      \
  X(InstrumentSendsPass, "objcfast-instrument-sends")                                              \
  X(ParkPass, "objcfast-park")                                                                     \
  X(ResumePass, "objcfast-resume")                                                                 \
  X(DropImportsPass, "objcfast-drop-imports")                                                      \
  X(FinishLinkPass, "objcfast-finish-link")                                                        \
  X(AbstractPass, "objcfast-abstract")                                                             \
  X(SpeculatePass, "objcfast-speculate")                                                           \
  X(ConstantOffsetsPass, "objcfast-constant-offsets")                                              \
  X(RemoveObjectsPass, "objcfast-remove-objects")                                                  \
  X(QueryEntriesPass, "objcfast-query-entries")                                                    \
  X(FinishQueriesPass, "objcfast-finish-queries")                                                  \
  X(LowerPass, "objcfast-lower")

#define OBJCFAST_FUNCTION_PASSES(X)                                                                \
  X(SideExitsPass, "objcfast-side-exits")                                                          \
  X(MergeGuardsPass, "objcfast-merge-guards")                                                      \
  X(SplitGuardsPass, "objcfast-split-guards")                                                      \
  X(OwnershipPass, "objcfast-ownership")                                                           \
  X(RemovePoolsPass, "objcfast-remove-pools")                                                      \
  X(VerifyPass, "objcfast-verify")                                                                 \
  X(DropEvidencePass, "objcfast-drop-evidence")

namespace objcfast {

// They are required, since the last of them must undo what the first has done.
#define OBJCFAST_DECLARE_PASS(Class, Unit)                                                         \
  struct Class : llvm::PassInfoMixin<Class> {                                                      \
    static llvm::PreservedAnalyses run(llvm::Unit &, llvm::Unit##AnalysisManager &);               \
    static bool isRequired() { return true; }                                                      \
  };
#define OBJCFAST_DECLARE_MODULE_PASS(Class, Name) OBJCFAST_DECLARE_PASS(Class, Module)
#define OBJCFAST_DECLARE_FUNCTION_PASS(Class, Name) OBJCFAST_DECLARE_PASS(Class, Function)
OBJCFAST_MODULE_PASSES(OBJCFAST_DECLARE_MODULE_PASS)
OBJCFAST_FUNCTION_PASSES(OBJCFAST_DECLARE_FUNCTION_PASS)

/// Named metadata: the module has been annotated, and not yet lowered.
inline constexpr llvm::StringLiteral AwaitsLowering = "objcfast.annotated";

/// Whether the function waits for the link-time stage.
bool isParked(const llvm::Function &F);

/// Names the passes, and adds them to the default pipelines.
void registerPasses(llvm::PassBuilder &Builder);

} // namespace objcfast
