#include "Lower/FastPaths.h"

#include "Model/Operations.h"
#include "Model/Send.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/DJB.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

extern "C" const char objcfast_bitcode_x86_64[], objcfast_bitcode_x86_64_end[];
extern "C" const char objcfast_bitcode_aarch64[], objcfast_bitcode_aarch64_end[];

using namespace llvm;

namespace objcfast {
namespace {

constexpr StringLiteral Prefix = "objcfast_inline_";

/// What a copy takes from its callers. Callers that differ in these do not share one.
constexpr StringLiteral CodeGenerationOptions[] = {"target-cpu",
                                                   "target-features",
                                                   "tune-cpu",
                                                   "frame-pointer",
                                                   "sign-return-address",
                                                   "sign-return-address-key",
                                                   "branch-target-enforcement",
                                                   "guarded-control-stack"};

StringRef bitcodeFor(const Module &M) {
  if (Triple(M.getTargetTriple()).isAArch64())
    return {objcfast_bitcode_aarch64,
            static_cast<size_t>(objcfast_bitcode_aarch64_end - objcfast_bitcode_aarch64)};
  return {objcfast_bitcode_x86_64,
          static_cast<size_t>(objcfast_bitcode_x86_64_end - objcfast_bitcode_x86_64)};
}

void attachClaim(Function &SendAndRetain) {
  auto *Call = cast<CallInst>(&*find_if(instructions(SendAndRetain), IsaPred<CallInst>));
  Value *Claim = SendAndRetain.getParent()
                     ->getOrInsertFunction("llvm.objc.retainAutoreleasedReturnValue",
                                           PointerType::getUnqual(Call->getContext()),
                                           PointerType::getUnqual(Call->getContext()))
                     .getCallee();
  Call->setTailCallKind(CallInst::TCK_NoTail);
  replaceBundles(*Call, OperandBundleDef(AttachedRetainBundle.str(), Claim));
}

/// Leaves nothing that could clash with the user's options or say anything of the user's types.
std::unique_ptr<Module> loadFor(const Module &M) {
  auto Library =
      cantFail(parseBitcodeFile(MemoryBufferRef(bitcodeFor(M), "fast paths"), M.getContext()));
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());
  while (!Library->named_metadata_empty())
    Library->eraseNamedMetadata(&*Library->named_metadata_begin());
  for (Function &F : *Library) {
    if (F.isIntrinsic())
      continue;
    F.setAttributes(F.getAttributes().removeFnAttributes(M.getContext()));
    for (Instruction &I : instructions(F))
      I.setMetadata(LLVMContext::MD_tbaa, nullptr);
  }
  attachClaim(*Library->getFunction((Prefix + "send_and_retain").str()));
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
  Call->setCallingConv(get(Name)->getCallingConv());
  ToInline.push_back(Call);
  return Call;
}

void FastPaths::redirect(CallBase &Call, StringRef Name, bool Inlines) {
  Function *Body = get(Name);
  if (Call.getFunctionType() != Body->getFunctionType() || Call.isMustTailCall() ||
      Call.hasOperandBundles())
    return;
  bool NeverThrows = Call.doesNotThrow();
  Call.setCalledFunction(Body);
  Call.setCallingConv(Body->getCallingConv());
  Call.setAttributes(Body->getAttributes());
  if (NeverThrows)
    Call.setDoesNotThrow();
  if (Inlines)
    ToInline.push_back(&Call);
}

Function &FastPaths::copyFor(Function &Original, const Function &Caller) {
  AttrBuilder Options(M.getContext());
  uint32_t Hash = djbHash(QUOTED_EXPANSION(LAYOUT_SYMBOL));
  for (StringRef Option : CodeGenerationOptions) {
    if (Attribute Given = Caller.getFnAttribute(Option); Given.isValid()) {
      Options.addAttribute(Given);
      Hash = djbHash(Given.getAsString(), Hash);
    }
  }
  std::string Symbol =
      ("objcfast." + Original.getName().drop_front(Prefix.size()) + "." + Twine::utohexstr(Hash))
          .str();
  if (Function *Existing = M.getFunction(Symbol))
    return *Existing;
  ValueToValueMapTy Map;
  Function &Copy = *CloneFunction(&Original, Map);
  Copy.setName(Symbol);
  Copy.setLinkage(GlobalValue::LinkOnceODRLinkage);
  Copy.setVisibility(GlobalValue::HiddenVisibility);
  Copy.setComdat(M.getOrInsertComdat(Symbol));
  Copy.addFnAttrs(Options);
  // The budget has decided against inlining it, exceptions pass through it, and a messenger is
  // called with many types.
  Copy.addFnAttr(Attribute::NoInline);
  Copy.setUWTableKind(UWTableKind::Default);
  Copy.addFnAttr("thunk");
  return Copy;
}

bool FastPaths::replaceUsesByCopies(Function &Original) {
  SmallVector<Use *> Uses;
  for (Use &Each : Original.uses())
    if (!cast<Instruction>(Each.getUser())->getFunction()->getName().starts_with(Prefix))
      Uses.push_back(&Each);
  for (Use *Each : Uses)
    Each->set(&copyFor(Original, *cast<Instruction>(Each->getUser())->getFunction()));
  return !Uses.empty();
}

FastPaths::~FastPaths() {
  for (CallBase *Call : ToInline) {
    InlineFunctionInfo Info;
    InlineFunction(*Call, Info);
  }
  // A copy may need others.
  while (count_if(Lent, [&](Function *Each) { return replaceUsesByCopies(*Each); }))
    ;
  for (Function *F : Lent)
    F->dropAllReferences();
  for (Function *F : Lent)
    F->eraseFromParent();
  for (Function &F : make_early_inc_range(M))
    if ((isRuntimeDeclaration(F) || F.isIntrinsic()) && F.use_empty())
      F.eraseFromParent();
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    Variable.removeDeadConstantUsers();
    if (Variable.isDeclaration() && Variable.use_empty() &&
        Variable.getName().starts_with(ENTRY_NAME()))
      Variable.eraseFromParent();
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
