#include "Inline/FastPaths.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

extern "C" const char objcfast_bitcode_x86_64[], objcfast_bitcode_x86_64_end[];
extern "C" const char objcfast_bitcode_aarch64[], objcfast_bitcode_aarch64_end[];

using namespace llvm;

namespace objcfast {
namespace {

constexpr StringLiteral Prefix = "objcfast_inline_";
constexpr StringLiteral InlinedMark = "objcfast.fast_path";

StringRef bitcodeFor(const Module &M) {
  if (Triple(M.getTargetTriple()).isAArch64())
    return {objcfast_bitcode_aarch64,
            static_cast<size_t>(objcfast_bitcode_aarch64_end - objcfast_bitcode_aarch64)};
  return {objcfast_bitcode_x86_64,
          static_cast<size_t>(objcfast_bitcode_x86_64_end - objcfast_bitcode_x86_64)};
}

/// Leaves nothing that could clash with the user's options or say anything of the user's types.
std::unique_ptr<Module> loadFor(const Module &M) {
  auto Library =
      cantFail(parseBitcodeFile(MemoryBufferRef(bitcodeFor(M), "fast paths"), M.getContext()));
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());
  while (!Library->named_metadata_empty())
    Library->eraseNamedMetadata(&*Library->named_metadata_begin());
  MDNode *Mark = MDNode::get(M.getContext(), {});
  for (Function &F : *Library) {
    if (F.isIntrinsic())
      continue;
    F.setAttributes(F.getAttributes().removeFnAttributes(M.getContext()));
    for (Instruction &I : instructions(F)) {
      I.setMetadata(LLVMContext::MD_tbaa, nullptr);
      if (I.isAtomic() || I.isVolatile())
        I.setMetadata(InlinedMark, Mark);
    }
  }
  return Library;
}

bool isRuntimeDeclaration(const Function &F) {
  return F.isDeclaration() &&
         (F.getName().starts_with("objc_") || F.getName().starts_with("objcfast_") ||
          is_contained({"object_getClass", "object_setClass", "object_dispose",
                        "class_createInstance", "class_getSuperclass", "class_isMetaClass",
                        "class_getInstanceSize", "class_respondsToSelector", "sel_isEqual"},
                       F.getName()));
}

} // namespace

Function *FastPaths::get(StringRef Name) {
  if (Lent.empty()) {
    requireRuntimeLayout(M);
    Linker::linkModules(M, loadFor(M));
    for (Function &F : M)
      if (F.getName().starts_with(Prefix))
        Lent.push_back(&F);
  }
  return M.getFunction((Prefix + Name).str());
}

CallInst *FastPaths::call(IRBuilderBase &Builder, StringRef Name, ArrayRef<Value *> Arguments) {
  CallInst *Call = Builder.CreateCall(get(Name), Arguments);
  Pending.push_back(Call);
  return Call;
}

void FastPaths::replace(CallBase &Call, StringRef Name) {
  Function *Body = get(Name);
  if (Call.getFunctionType() != Body->getFunctionType() || Call.isMustTailCall() ||
      Call.hasOperandBundles())
    return;
  // ARC takes a retain's result to be its argument, whatever an overriding -retain returns.
  if (Call.getIntrinsicID() == Intrinsic::objc_retain)
    Call.replaceAllUsesWith(Call.getArgOperand(0));
  bool NeverThrows = Call.doesNotThrow();
  Call.setCalledFunction(Body);
  Call.setAttributes({});
  if (NeverThrows)
    Call.setDoesNotThrow();
  Pending.push_back(&Call);
}

void FastPaths::finish() {
  for (CallBase *Call : std::exchange(Pending, {})) {
    InlineFunctionInfo Info;
    InlineFunction(*Call, Info);
  }
  if (Lent.empty())
    return;
  for (Function *F : std::exchange(Lent, {}))
    F->eraseFromParent();
  for (Function &F : make_early_inc_range(M))
    if (isRuntimeDeclaration(F) && F.use_empty())
      F.eraseFromParent();
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    if (Variable.isDeclaration() && Variable.use_empty() &&
        Variable.getName().starts_with("objcfast_"))
      Variable.eraseFromParent();
}

bool FastPaths::isInlined(const Instruction &I) { return I.hasMetadata(InlinedMark); }

StringRef runtimeFunctionOf(const CallBase &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::objc_retain:
    return "objc_retain";
  case Intrinsic::objc_release:
    return "objc_release";
  case Intrinsic::objc_storeStrong:
    return "objc_storeStrong";
  case Intrinsic::objc_destroyWeak:
    return "objc_destroyWeak";
  case Intrinsic::objc_loadWeakRetained:
    return "objc_loadWeakRetained";
  default:
    const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
    StringRef Name = Callee && isRuntimeDeclaration(*Callee) ? Callee->getName() : "";
    Name.consume_front(ENTRY_NAME());
    return Name;
  }
}

void requireRuntimeLayout(Module &M) {
  constexpr StringLiteral Name = "objcfast.needs." QUOTED_EXPANSION(LAYOUT_SYMBOL);
  if (M.getNamedGlobal(Name))
    return;
  Constant *Symbol =
      M.getOrInsertGlobal(QUOTED_EXPANSION(LAYOUT_SYMBOL), Type::getInt8Ty(M.getContext()));
  auto *Reference = new GlobalVariable(M, Symbol->getType(), /*isConstant=*/false,
                                       GlobalValue::LinkOnceODRLinkage, Symbol, Name);
  Reference->setVisibility(GlobalValue::HiddenVisibility);
  Reference->setComdat(M.getOrInsertComdat(Name));
  appendToUsed(M, Reference);
}

void bindRuntimeEagerly(Module &M) {
  // The hand-off of a returned object knows the length of the call that claims it.
  for (Function &F : M)
    if (isRuntimeDeclaration(F) && !F.getName().ends_with("AutoreleasedReturnValue"))
      F.addFnAttr(Attribute::NonLazyBind);
}

} // namespace objcfast
