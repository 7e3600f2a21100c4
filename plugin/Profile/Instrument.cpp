// Has each send count the method that it reaches.
//
//                                         %imp = call @profiled_method(%p, area, @holder)
//                                  =>     call @llvm.instrprof.value.profile(@record, %imp, 3)
//   call @objc_msgSend(%p, area)          call @objc_msgSend(%p, area)
//
// The sends are numbered at once, but the calls are added only after LLVM's own instrumentation.
// They would change what it inlines first, and its profile would not fit a build without them.
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Markers.h"
#include "Model/Operations.h"
#include "Pipeline/Passes.h"
#include "Profile/Records.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/Transforms/Instrumentation/InstrProfiling.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace objcfast {
namespace {

/// On a send: "INDEX COUNT HASH RECORD".
constexpr StringLiteral Numbered = "objcfast-numbered";
/// The module flag that has Clang's instrumentation note each function's address.
constexpr StringLiteral NotesAddresses = "EnableValueProfiling";

/// Returns the flag's old value, if there is one.
std::optional<uint64_t> exchangeFlag(Module &M, StringRef Flag, uint32_t Value) {
  const auto *Old = mdconst::extract_or_null<ConstantInt>(M.getModuleFlag(Flag));
  if (!Old)
    return std::nullopt;
  M.setModuleFlag(Module::Warning, Flag,
                  ConstantAsMetadata::get(ConstantInt::get(Old->getType(), Value)));
  return Old->getZExtValue();
}

class Instrumenter {
public:
  explicit Instrumenter(Module &M) : M(M) {}

  void instrument(const Send &Sent) {
    SmallVector<StringRef, 4> Fields;
    Sent.hint(Numbered).split(Fields, ' ', /*MaxSplit=*/3);
    uint64_t Index = 0, Count = 0, Hash = 0;
    Fields[0].getAsInteger(10, Index);
    Fields[1].getAsInteger(10, Count);
    Fields[2].getAsInteger(10, Hash);
    Holder &Of = Holders[Fields[3]];
    if (!Of.Name)
      Of = makeHolder(Fields[3], Hash, Count);
    IRBuilder<> Builder(Sent.Call);
    Type *Pointer = Builder.getPtrTy();
    CallInst *Method =
        Builder.CreateCall(M.getOrInsertFunction(ENTRY_NAME(profiled_method), Builder.getInt64Ty(),
                                                 Pointer, Pointer, Pointer),
                           {Sent.receiver(), Sent.selector(), Of.Body});
    Method->setDoesNotThrow();
    count(Builder, Of, Method, Index);
    Sent.Call->removeFnAttr(Numbered);
  }

  bool finish() {
    SmallVector<GlobalValue *> Bodies;
    for (const Holder &Each : make_second_range(Holders))
      Bodies.push_back(Each.Body);
    appendToCompilerUsed(M, Bodies);
    return !Bodies.empty();
  }

private:
  /// A record belongs to a function. This one is never called, and its address stands for nil.
  struct Holder {
    GlobalVariable *Name = nullptr;
    uint64_t Hash = 0;
    Function *Body = nullptr;
  };

  static void count(IRBuilderBase &Builder, const Holder &Of, Value *Method, uint64_t Index) {
    Builder.CreateIntrinsic(Builder.getVoidTy(), Intrinsic::instrprof_value_profile,
                            {Of.Name, Builder.getInt64(Of.Hash), Method,
                             Builder.getInt32(IPVK_IndirectCallTarget), Builder.getInt32(Index)});
  }

  Holder makeHolder(StringRef Record, uint64_t Hash, uint64_t Sends) {
    // LLVM sets aside room for one target of each call, and then warns when it runs out.
    constexpr unsigned TargetsOfASend = 2;
    IRBuilder<> Builder(M.getContext());
    Holder Made{createPGOFuncNameVar(M, GlobalValue::InternalLinkage, Record), Hash,
                Function::Create(FunctionType::get(Builder.getVoidTy(), false),
                                 GlobalValue::InternalLinkage, "objcfast.record", M)};
    Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Made.Body));
    Builder.CreateIntrinsic(
        Builder.getVoidTy(), Intrinsic::instrprof_increment,
        {Made.Name, Builder.getInt64(Hash), Builder.getInt32(1), Builder.getInt32(0)});
    count(Builder, Made, Builder.getInt64(0), TargetsOfASend * Sends - 1);
    Builder.CreateRetVoid();
    return Made;
  }

  Module &M;
  MapVector<StringRef, Holder> Holders;
};

} // namespace

PreservedAnalyses NumberSendsPass::run(Module &M, ModuleAnalysisManager &) {
  if (!hasMarker(M, marker::GeneratesProfile))
    return PreservedAnalyses::all();
  if (exchangeFlag(M, NotesAddresses, 1) == 0U)
    M.getOrInsertNamedMetadata(NotesAddresses);
  for (Function &F : M) {
    if (!mayRestructure(F) || F.hasFnAttribute(Attribute::NoProfile))
      continue;
    const SendRecord Record = SendRecord::of(F);
    for (auto [Index, Sent] : enumerate(Record.Sends))
      Sent.Call->addFnAttr(Attribute::get(M.getContext(), Numbered,
                                          (Twine(Index) + " " + Twine(Record.Sends.size()) + " " +
                                           Twine(Record.Hash) + " " + Record.Name)
                                              .str()));
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses InstrumentSendsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  if (takeMarkers(M, marker::GeneratesProfile).empty())
    return PreservedAnalyses::all();
  SmallVector<Send> Sends;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (std::optional<Send> Sent = Send::match(I); Sent && Sent->has(Numbered))
        Sends.push_back(*Sent);
  Instrumenter Adding(M);
  for (const Send &Each : Sends)
    Adding.instrument(Each);
  if (Adding.finish())
    InstrProfilingLoweringPass(InstrProfOptions()).run(M, Analyses);
  // Full LTO warns if the flag differs from another file's.
  if (NamedMDNode *WasClear = M.getNamedMetadata(NotesAddresses)) {
    exchangeFlag(M, NotesAddresses, 0);
    M.eraseNamedMetadata(WasClear);
  }
  return PreservedAnalyses::none();
}

} // namespace objcfast
