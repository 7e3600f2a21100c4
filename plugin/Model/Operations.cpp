#include "Model/Operations.h"

#include "Model/Attributes.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr StringLiteral AbstractPrefix = "objcfast.";
constexpr bool Copied = true;

constexpr Operation Table[] = {
    {"objcfast.retain", Op::Retain, Effect::Hidden, "retain", 10, 72, Copied},
    {"objcfast.release", Op::Release, Effect::Unknown, "release", 9, 90, Copied},
    {"objcfast.retain_unless_held", Op::RetainUnlessHeld, Effect::Hidden},
    {"objcfast.release_unless_held", Op::ReleaseUnlessHeld, Effect::Unknown},
    {"objcfast.skipped_retain", Op::SkippedRetain, Effect::Hidden},
    {"objcfast.skipped_release", Op::SkippedRelease, Effect::Hidden},
    {"objcfast.own", Op::Own, Effect::Hidden},
    {"objcfast.hand_over", Op::HandOver, Effect::Hidden},
    {"objcfast.guard", Op::Guard, Effect::Hidden},
    {"objcfast.implied_guard", Op::ImpliedGuard, Effect::Hidden},
    {"objcfast.ivar_offset", Op::IvarOffset, Effect::None},
    {"objcfast.create", Op::Create, Effect::Hidden, "create", 14, 55, Copied},
    {"objcfast.has_root_methods", Op::HasRootMethods, Effect::Hidden, "has_root_methods"},
    {"objcfast.root_class", Op::RootClass, Effect::Hidden, "root_class"},
    {"objcfast.root_is_kind_of_class", Op::RootIsKindOfClass, Effect::Hidden,
     "root_is_kind_of_class"},
    {"objcfast.poll", Op::Poll, Effect::Writes},
    {"objcfast.query", Op::Query, Effect::Reads, "", 12, 48},
    {"objcfast.give_up", Op::GiveUp, Effect::Writes},
    {"objcfast.send_super", Op::SendSuper, Effect::Unknown},

    {"objc_alloc", Op::Alloc, Effect::Unknown, "objc_alloc", 10, 115, Copied},
    {"objc_allocWithZone", Op::Other, Effect::Unknown, "objc_allocWithZone", 10, 115, Copied},
    {"objc_alloc_init", Op::AllocInit, Effect::Unknown, "objc_alloc_init", 10, 135, Copied},
    {"objc_opt_new", Op::New, Effect::Unknown, "objc_opt_new", 10, 145, Copied},
    {"objc_opt_class", Op::Class, Effect::Unknown, "objc_opt_class", 10, 45, Copied},
    {"objc_opt_self", Op::Other, Effect::Unknown, "objc_opt_self", 18, 35},
    {"objc_opt_isKindOfClass", Op::IsKindOfClass, Effect::Unknown, "objc_opt_isKindOfClass", 8, 60,
     Copied},
    {"objc_opt_respondsToSelector", Op::Other, Effect::Unknown, "objc_opt_respondsToSelector", 8,
     90, Copied},
    // A -retain or -release that the source sends is never removed, and may throw.
    {"objc_retain", Op::Other, Effect::Unknown, "objc_retain", 8, 62, Copied},
    {"objc_release", Op::Other, Effect::Unknown, "release", 8, 82, Copied},
    {"llvm.objc.loadWeakRetained", Op::Other, Effect::Unknown, "objc_loadWeakRetained", 10, 100,
     Copied},
    {"llvm.objc.destroyWeak", Op::Other, Effect::Unknown, "objc_destroyWeak", 8, 10},
    {ENTRY_NAME(load_atomic), Op::Other, Effect::Unknown, "load_atomic", 10, 100, Copied},
    {"llvm.objc.autoreleasePoolPush", Op::PushPool, Effect::Hidden},
    {"llvm.objc.autoreleasePoolPop", Op::PopPool, Effect::Unknown},
    {"llvm.objc.clang.arc.use", Op::Other, Effect::Hidden},
    {"llvm.objc.clang.arc.noop.use", Op::Other, Effect::Hidden},

    // Foundation builds its own type tests and allocation from these.
    {"object_getClass", Op::Other, Effect::Unknown, "object_getClass", 14, 44},
    {"objc_msg_lookup", Op::Other, Effect::Unknown, "objc_msg_lookup", 14, 75},
    {"class_createInstance", Op::Other, Effect::Unknown, "class_createInstance", 14, 150, Copied},
    {"object_dispose", Op::Other, Effect::Unknown, "object_dispose", 14, 110, Copied},
    {"class_isMetaClass", Op::Other, Effect::Unknown, "class_isMetaClass", 14, 8},
    {"class_getInstanceSize", Op::Other, Effect::Unknown, "class_getInstanceSize", 14, 12},
    {"class_getSuperclass", Op::Other, Effect::Unknown, "class_getSuperclass", 14, 6},
};

FunctionType *typeOf(Op Kind, LLVMContext &Context) {
  Type *Pointer = PointerType::getUnqual(Context), *Void = Type::getVoidTy(Context);
  Type *Flag = Type::getInt1Ty(Context), *Int = Type::getInt32Ty(Context);
  Type *Word = Type::getInt64Ty(Context);
  switch (Kind) {
  case Op::RetainUnlessHeld:
  case Op::ReleaseUnlessHeld:
    return FunctionType::get(Void, {Pointer, Int}, false);
  case Op::Guard:
    return FunctionType::get(Flag, Pointer, true);
  case Op::ImpliedGuard:
  case Op::SendSuper:
  case Op::Query:
    return FunctionType::get(Void, Pointer, true);
  case Op::IvarOffset:
    return FunctionType::get(Word, Pointer, false);
  case Op::Create:
    return FunctionType::get(Pointer, {Pointer, Word}, false);
  case Op::HasRootMethods:
    return FunctionType::get(Flag, {Pointer, Int}, false);
  case Op::RootClass:
    return FunctionType::get(Pointer, Pointer, false);
  case Op::RootIsKindOfClass:
    return FunctionType::get(Flag, {Pointer, Pointer}, false);
  case Op::Poll:
  case Op::GiveUp:
    return FunctionType::get(Void, false);
  default:
    return FunctionType::get(Void, Pointer, false);
  }
}

void declareEffects(Function &F, const Operation &Declared) {
  // Merged calls would take a phi where a constant must stand.
  F.addFnAttr(Attribute::NoMerge);
  if (Declared.Does == Effect::Unknown)
    return;
  F.setDoesNotThrow();
  // LLVM would remove the path to an operation that returns into an `unreachable`.
  if (Declared.Kind != Op::GiveUp && Declared.Kind != Op::Query)
    F.setWillReturn();
  if (Declared.Does == Effect::None)
    F.setDoesNotAccessMemory();
  else if (Declared.Does == Effect::Hidden)
    F.setOnlyAccessesInaccessibleMemory();
  else if (Declared.Does == Effect::Reads)
    F.setMemoryEffects(MemoryEffects::readOnly().getWithoutLoc(IRMemLocation::InaccessibleMem));
  if (Declared.Kind == Op::Create) {
    for (Attribute::AttrKind Kind : {Attribute::NoAlias, Attribute::NonNull, Attribute::NoUndef})
      F.addRetAttr(Kind);
    F.addFnAttrs(
        AttrBuilder(F.getContext()).addAllocKindAttr(AllocFnKind::Alloc | AllocFnKind::Zeroed));
  }
}

/// The C library's functions, such as free and sqrt, and others that LLVM has seen through.
bool isSelfContained(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  bool IsLocal = Call.onlyAccessesInaccessibleMemOrArgMem() || Call.onlyReadsMemory() ||
                 Call.onlyWritesMemory();
  return Callee && IsLocal && Call.doesNotThrow() &&
         (Callee->isDeclaration() || Call.hasFnAttr(Attribute::NoSync));
}

} // namespace

StringRef externalCallee(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const auto *Callee = Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee && Callee->isDeclaration() ? Callee->getName() : "";
}

const Operation *operationOf(const Value &V) {
  static const StringMap<const Operation *> ByName = [] {
    StringMap<const Operation *> Map;
    for (const Operation &Each : Table)
      Map[Each.Name] = &Each;
    return Map;
  }();
  StringRef Name = externalCallee(V);
  return Name.empty() ? nullptr : ByName.lookup(Name);
}

StringRef classMadeBy(const Value &V) {
  return opOf(V) == Op::Create ? cast<CallBase>(V).getFnAttr(attribute::Instance).getValueAsString()
                               : "";
}

ObjectNames namesOf(ArrayRef<CallBase *> Objects) {
  ObjectNames All(Objects.begin(), Objects.end());
  for (size_t Next = 0; Next < All.size(); ++Next)
    for (User *Each : All[Next]->users())
      if (isa<PHINode, SelectInst>(Each))
        All.insert(Each);
  return All;
}

SmallVector<CallBase *> certainCreationsIn(Function &F) {
  SmallVector<CallBase *> Creations = callsTo(F, {Op::Create});
  erase_if(Creations, [](CallBase *Each) { return classMadeBy(*Each).empty(); });
  return Creations;
}

bool isAbstract(const Operation &Called) { return Called.Name.starts_with(AbstractPrefix); }

FunctionCallee declare(Module &M, Op Kind) {
  const Operation &Wanted =
      *find_if(Table, [=](const Operation &Each) { return Each.Kind == Kind; });
  assert(isAbstract(Wanted) && "the AST stage declares the runtime's own functions");
  bool IsNew = !M.getFunction(Wanted.Name);
  FunctionCallee Callee = M.getOrInsertFunction(Wanted.Name, typeOf(Kind, M.getContext()));
  if (IsNew)
    declareEffects(*cast<Function>(Callee.getCallee()), Wanted);
  return Callee;
}

CallInst *emit(IRBuilderBase &Builder, Op Kind, ArrayRef<Value *> Operands) {
  return Builder.CreateCall(declare(*Builder.GetInsertBlock()->getModule(), Kind), Operands);
}

bool runsUnknownCode(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.isAtomic() || I.isVolatile();
  if (const Operation *Known = operationOf(I))
    return Known->Does == Effect::Unknown;
  if (isa<IntrinsicInst>(Call))
    return externalCallee(I).starts_with("llvm.objc.") || I.isVolatile() ||
           !Call->hasFnAttr(Attribute::NoCallback);
  return Call->hasOperandBundles() || !isSelfContained(*Call);
}

void eraseCall(CallBase &Call) {
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  (Invoke ? changeToCall(Invoke) : &Call)->eraseFromParent();
}

void removeUnusedOperations(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty() && F.getName().starts_with(AbstractPrefix))
      F.eraseFromParent();
}

SmallVector<CallBase *> callsTo(Function &F, std::initializer_list<Op> Kinds) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (is_contained(Kinds, opOf(I)))
      Calls.push_back(cast<CallBase>(&I));
  return Calls;
}

} // namespace objcfast
