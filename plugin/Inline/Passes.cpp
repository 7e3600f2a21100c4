#include "Inline/Passes.h"

#include "Inline/FastPathExpansion.h"
#include "Inline/GuardedInlining.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr unsigned GrowthPercentAtO2 = 90, GrowthPercentAtO3 = 200;

FunctionAnalysisManager &functionAnalyses(Module &M, ModuleAnalysisManager &Analyses) {
  return Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
}

struct GuardedInliningPass : PassInfoMixin<GuardedInliningPass> {
  std::shared_ptr<const SourceFacts> Facts;
  std::shared_ptr<Budget> Room;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) const {
    inlineGuardedSends(M, functionAnalyses(M, Analyses), *Facts, *Room);
    return PreservedAnalyses::none();
  }
};

struct FastPathExpansionPass : PassInfoMixin<FastPathExpansionPass> {
  std::shared_ptr<Budget> Room;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) const {
    expandFastPaths(M, functionAnalyses(M, Analyses), *Room);
    return PreservedAnalyses::none();
  }
};

bool favorsSpeed(OptimizationLevel Level) {
  return Level.getSpeedupLevel() > 0 && Level.getSizeLevel() == 0;
}

} // namespace

// Newer versions of LLVM pass the callbacks more arguments.
void registerInlinePasses(PassBuilder &Builder, const std::shared_ptr<const SourceFacts> &Facts) {
  auto Room = std::make_shared<Budget>(GrowthPercentAtO2);
  Builder.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (Level == OptimizationLevel::O3)
          *Room = Budget(GrowthPercentAtO3);
        if (favorsSpeed(Level))
          Passes.addPass(GuardedInliningPass{{}, Facts, Room});
      });
  Builder.registerOptimizerLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (favorsSpeed(Level))
          Passes.addPass(FastPathExpansionPass{{}, Room});
      });
}

} // namespace objcfast
