// Names the passes, and places them in LLVM's pipelines. It is the pass plugin's entry point:
//
//   opt -load-pass-plugin=objcfast-passes.so -passes=objcfast-ownership,objcfast-verify file.ll
#include "Link/LinkSafety.h"
#include "Model/Attributes.h"
#include "Model/Budget.h"
#include "Model/Functions.h"
#include "Model/Markers.h"
#include "Model/MethodTable.h"
#include "Pipeline/LLVMVersions.h"
#include "Pipeline/Passes.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/DeadStoreElimination.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;

namespace objcfast {
namespace {

/// Runs LLVM's passes on the functions that have an attribute.
struct CleanupPass : PassInfoMixin<CleanupPass> {
  StringRef Attribute;
  FunctionPassManager Passes;

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    return F.hasFnAttribute(Attribute) ? Passes.run(F, Analyses) : PreservedAnalyses::all();
  }
};

template <typename... Pass> CleanupPass cleanUp(StringRef Attribute, Pass... Each) {
  CleanupPass Cleanup{{}, Attribute, FunctionPassManager()};
  (Cleanup.Passes.addPass(std::move(Each)), ...);
  return Cleanup;
}

InstCombinePass combine() { return InstCombinePass(InstCombineOptions().setVerifyFixpoint(false)); }

/// Adds a pass that leaves traces, and what checks and removes those.
template <typename Pass> void addChecked(FunctionPassManager &Passes, Pass Checked) {
  Passes.addPass(std::move(Checked));
  if (std::getenv("OBJCFAST_VERIFY"))
    Passes.addPass(VerifyPass());
  Passes.addPass(DropEvidencePass());
}

void mergeGuards(FunctionPassManager &Passes) {
  Passes.addPass(cleanUp(attribute::HasGuards, SimplifyCFGPass(),
                         EarlyCSEPass(/*UseMemorySSA=*/true), combine(), SimplifyCFGPass()));
  addChecked(Passes, MergeGuardsPass());
}

/// Each round takes the objects that no other new object holds.
void removeObjects(ModulePassManager &Passes) {
  constexpr unsigned Rounds = 6;
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    CleanupPass Before =
        cleanUp(attribute::MayLoseObjects, SimplifyCFGPass(), JumpThreadingPass(), combine());
    mergeGuards(Before.Passes);
    Before.Passes.addPass(SimplifyCFGPass());
    Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Before)));
    Passes.addPass(RemoveObjectsPass());
    Passes.addPass(createModuleToFunctionPassAdaptor(
        cleanUp(attribute::MayLoseObjects, SROAPass(SROAOptions::ModifyCFG), ADCEPass())));
  }
}

/// Everything from abstraction to lowering, for a module that has been annotated.
struct OptimizePass : PassInfoMixin<OptimizePass> {
  bool IsGenerous;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) const {
    if (!M.getNamedMetadata(AwaitsLowering) || hasMarker(M, marker::PreparesForLTO))
      return PreservedAnalyses::all();
    Budget::establish(M, IsGenerous);
    ModulePassManager Passes;
    Passes.addPass(AbstractPass());
    Passes.addPass(SpeculatePass());

    FunctionPassManager Splitting;
    Splitting.addPass(cleanUp(attribute::HasGuards, SROAPass(SROAOptions::PreserveCFG)));
    Splitting.addPass(SideExitsPass());
    Splitting.addPass(cleanUp(attribute::HasGuards, SROAPass(SROAOptions::ModifyCFG)));
    mergeGuards(Splitting);
    Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Splitting)));
    Passes.addPass(ConstantOffsetsPass());
    removeObjects(Passes);
    Passes.addPass(QueryEntriesPass());

    // With counting gone, loads turn out to be the same, and then so do their guards.
    FunctionPassManager Counting;
    Counting.addPass(cleanUp(attribute::HasGuards, SimplifyCFGPass(), combine(), GVNPass()));
    mergeGuards(Counting);
    Counting.addPass(cleanUp(attribute::HasGuards, SimplifyCFGPass()));
    addChecked(Counting, OwnershipPass());
    Counting.addPass(RemovePoolsPass());
    Counting.addPass(cleanUp(attribute::HasGuards, SROAPass(SROAOptions::PreserveCFG)));
    mergeGuards(Counting);
    mergeGuards(Counting);
    Counting.addPass(SplitGuardsPass());
    mergeGuards(Counting);
    Counting.addPass(cleanUp(attribute::HasGuards, SimplifyCFGPass(), DSEPass()));
    Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Counting)));

    Passes.addPass(FinishQueriesPass());
    if (M.getNamedMetadata(IsLinked))
      Passes.addPass(DropImportsPass());
    Passes.addPass(LowerPass());
    Passes.addPass(createModuleToFunctionPassAdaptor(
        cleanUp(attribute::NeedsCleanup, SROAPass(SROAOptions::PreserveCFG), SimplifyCFGPass(),
                EarlyCSEPass(), combine(), JumpThreadingPass(/*Threshold=*/1), SimplifyCFGPass())));
    return Passes.run(M, Analyses);
  }

  static bool isRequired() { return true; }
};

/// Does nothing unless the module holds parked code.
struct LinkTimePass : PassInfoMixin<LinkTimePass> {
  bool IsGenerous;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) const {
    if (none_of(M, isParked))
      return PreservedAnalyses::all();
    ModulePassManager Passes;
    Passes.addPass(ResumePass());
    Passes.addPass(OptimizePass{{}, IsGenerous});
    Passes.addPass(FinishLinkPass());
    return Passes.run(M, Analyses);
  }

  static bool isRequired() { return true; }
};

struct OptOutPass : PassInfoMixin<OptOutPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return preservedUnless(markOptedOutFunctions(M));
  }

  static bool isRequired() { return true; }
};

void nameThePasses(PassBuilder &Builder) {
#define ADD_IF_NAMED(Class, Spelling)                                                              \
  if (Name == (Spelling)) {                                                                        \
    Passes.addPass(Class());                                                                       \
    return true;                                                                                   \
  }
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
        OBJCFAST_MODULE_PASSES(ADD_IF_NAMED)
        return false;
      });
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
        OBJCFAST_FUNCTION_PASSES(ADD_IF_NAMED)
        return false;
      });
}

} // namespace

// Newer versions of LLVM pass the callbacks more arguments.
void registerPasses(PassBuilder &Builder) {
  nameThePasses(Builder);
  registerLinkSafety(Builder);
  Builder.registerPipelineStartEPCallback([](ModulePassManager &Passes, OptimizationLevel Level) {
    Passes.addPass(OptOutPass());
    if (Level == OptimizationLevel::O0)
      return;
    Passes.addPass(AnnotatePass());
    Passes.addPass(ReadProfilePass());
    Passes.addPass(NumberSendsPass());
  });
  // By now LLVM has inlined the C functions, and ARC's own optimiser has had its turn.
  Builder.registerOptimizerEarlyEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        Passes.addPass(InstrumentSendsPass());
        Passes.addPass(OptimizePass{{}, Level == OptimizationLevel::O3});
      });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, auto...) { Passes.addPass(ParkPass()); });
  auto AtLinkTime = [](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
    if (Level != OptimizationLevel::O0)
      Passes.addPass(LinkTimePass{{}, Level == OptimizationLevel::O3});
  };
  // ThinLTO soon drops the imports that nothing calls, and full LTO has no later place.
  Builder.registerPipelineEarlySimplificationEPCallback(AtLinkTime);
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(AtLinkTime);
  // -ffat-lto-objects goes on from here to machine code.
  Builder.registerOptimizerEarlyEPCallback(AtLinkTime);
}

} // namespace objcfast

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo llvmGetPassPluginInfo() {
  PassPluginLibraryInfo Info{};
  Info.APIVersion = LLVM_PLUGIN_API_VERSION;
  Info.PluginName = "objcfast";
  Info.PluginVersion = "";
  Info.RegisterPassBuilderCallbacks = objcfast::registerPasses;
  return Info;
}
