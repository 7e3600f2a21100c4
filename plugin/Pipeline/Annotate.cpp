// Writes down, while the IR is still as Clang left it, what later passes could not work out: the
// source's hints for each send, and which references are the function's own.
//
//   %made = call @objc_msgSend(...)           %made = call "objcfast-owned" @objc_msgSend(...)
//   store %made, %variable                    store %made, %variable
//   %used = load %variable             =>     %used = load %variable
//   call @use(%used)                          call @use("objcfast-borrowed" %used)
//   call @llvm.objc.retain(%self)             call @llvm.objc.retain(%self)
//                                             call @objcfast.hand_over(%self)
#include "Model/Attributes.h"
#include "Model/Foundation.h"
#include "Model/Functions.h"
#include "Model/Markers.h"
#include "Model/Operations.h"
#include "Model/Results.h"
#include "Model/Send.h"
#include "Pipeline/NilChecks.h"
#include "Pipeline/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace objcfast {
namespace {

bool isIntrinsic(const Value &V, Intrinsic::ID Operation) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call && Call->getIntrinsicID() == Operation;
}

bool isRelease(const Value *V) { return isIntrinsic(*V, Intrinsic::objc_release); }

/// Clang moves a reference out of a variable by loading it and storing nil.
bool isMove(const LoadInst &Load) {
  const auto *Store = dyn_cast<StoreInst>(Load.getNextNode());
  return Store && Store->getPointerOperand() == Load.getPointerOperand() &&
         isa<ConstantPointerNull>(Store->getValueOperand());
}

bool followsReleaseOf(const AllocaInst &Variable, const Instruction &End) {
  const Instruction *Before = End.getPrevNode();
  return Before && isRelease(Before) &&
         getLoadStorePointerOperand(Before->getOperand(0)) == &Variable;
}

enum class Variable {
  Other,
  Strong,    ///< It owns what it holds.
  Parameter, ///< It holds an argument that the function does not own, and nothing else.
};

/// The AST stage hides the release of a C pointer by a bridged cast, which would look the same.
Variable classify(const AllocaInst &Slot) {
  bool IsReleased = false, HasScope = false, IsOnlyReleased = true, TakesOwnedArgument = false;
  unsigned Stores = 0, ArgumentStores = 0;
  for (const User *Each : Slot.users()) {
    const auto *I = cast<Instruction>(Each);
    if (const auto *Store = dyn_cast<StoreInst>(I); Store && Store->getValueOperand() != &Slot) {
      const Value *Stored = Store->getValueOperand();
      ++Stores;
      ArgumentStores += isa<Argument>(Stored);
      TakesOwnedArgument |= isIntrinsic(*Stored, Intrinsic::objc_retain) &&
                            isa<Argument>(cast<CallBase>(Stored)->getArgOperand(0));
    } else if (isa<LoadInst>(I)) {
      IsReleased |= any_of(I->users(), isRelease);
      IsOnlyReleased &= all_of(I->users(), isRelease);
    } else if (isIntrinsic(*I, Intrinsic::lifetime_end)) {
      HasScope = true;
      if (!followsReleaseOf(Slot, *I))
        return Variable::Other;
    } else if (!isIntrinsic(*I, Intrinsic::lifetime_start)) {
      return Variable::Other;
    }
  }
  if (!IsReleased)
    return Stores == 1 && ArgumentStores == 1 ? Variable::Parameter : Variable::Other;
  return HasScope || IsOnlyReleased || TakesOwnedArgument ? Variable::Strong : Variable::Other;
}

class OwnershipReader {
public:
  OwnershipReader(Function &F, bool IsMethod) : F(F), Dominators(F), IsMethod(IsMethod) {}

  void run() {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || (isa<IntrinsicInst>(Call) && !isIntrinsic(I, Intrinsic::objc_retain) &&
                    !isIntrinsic(I, Intrinsic::objc_loadWeakRetained)))
        continue;
      bool Retains = isIntrinsic(I, Intrinsic::objc_retain) || hasAttachedRetain(*Call);
      bool IsLocal = Call->getType()->isPointerTy() && isReleasedHere(*Call);
      if (IsLocal && !isIntrinsic(I, Intrinsic::objc_retain))
        Call->addRetAttr(Attribute::get(F.getContext(), attribute::Owned));
      if (Retains && !IsLocal && !isVisiblyPassedOn(*Call))
        HandedOver.push_back(Call);
      for (Use &Argument : Call->args())
        if (!isa<IntrinsicInst>(Call) && Argument->getType()->isPointerTy() &&
            isLent(*Argument, *Call))
          Call->addParamAttr(Argument.getOperandNo(),
                             Attribute::get(F.getContext(), attribute::Borrowed));
    }
    for (CallBase *Call : HandedOver) {
      IRBuilder<> Builder(&**Call->getInsertionPointAfterDef());
      Builder.SetCurrentDebugLocation(Call->getDebugLoc());
      emit(Builder, Op::HandOver, Call);
    }
  }

private:
  Variable variableAt(const Value *Address) {
    const auto *Slot = dyn_cast<AllocaInst>(Address);
    if (!Slot)
      return Variable::Other;
    auto [Entry, IsNew] = Variables.try_emplace(Slot);
    return IsNew ? Entry->second = classify(*Slot) : Entry->second;
  }

  /// Whether some use of the value, or of a phi that joins the arms of a conditional, is like this.
  template <typename Test> static bool anyUse(const Value &V, Test Is) {
    return any_of(V.uses(), [&](const Use &Each) {
      return isa<PHINode>(Each.getUser()) ? isJoin(*Each.getUser()) && anyUse(*Each.getUser(), Is)
                                          : Is(Each);
    });
  }

  /// Clang's phis of objects form no cycles, but those that walk an array do.
  static bool isJoin(const User &Phi) {
    return none_of(Phi.operands(), [](const Use &Each) { return isa<GetElementPtrInst>(Each); });
  }

  bool isReleasedHere(const Value &Reference) {
    return anyUse(Reference, [&](const Use &Each) {
      const auto *Store = dyn_cast<StoreInst>(Each.getUser());
      return isRelease(Each.getUser()) ||
             (Store && variableAt(Store->getPointerOperand()) == Variable::Strong);
    });
  }

  /// Whether later passes will see the reference leave. CFBridgingRetain's is one that they do not.
  bool isVisiblyPassedOn(const Value &Reference) const {
    return anyUse(Reference, [&](const Use &Each) {
      if (const auto *Store = dyn_cast<StoreInst>(Each.getUser()))
        return !isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand()));
      return IsMethod && isa<ReturnInst>(Each.getUser());
    });
  }

  bool isLent(const Value &Argument, const CallBase &Call) {
    if (const auto *Load = dyn_cast<LoadInst>(&Argument))
      return !isMove(*Load) && variableAt(Load->getPointerOperand()) != Variable::Other;
    // A consumed argument is released too, but only where the call is not made.
    return isa<Constant>(Argument) ||
           (isa<CallBase, PHINode>(Argument) && any_of(Argument.uses(), [&](const Use &Each) {
              return isRelease(Each.getUser()) && Dominators.dominates(&Call, Each);
            }));
  }

  Function &F;
  DominatorTree Dominators;
  bool IsMethod;
  DenseMap<const AllocaInst *, Variable> Variables;
  SmallVector<CallBase *> HandedOver;
};

AttrBuilder attributesIn(const Marker &Facts, LLVMContext &Context) {
  AttrBuilder Attributes(Context);
  for (StringRef Detail : Facts.Details)
    if (auto [Name, Value] = Detail.split('='); !Name.empty())
      Attributes.addAttribute(Name, Value);
  return Attributes;
}

void addHints(CallBase &Call, const StringMap<AttrBuilder> &Hints) {
  StringRef Selector = selectorSentBy(Call);
  // LLVM would merge the sends of two branches into one, whose selector is unknown.
  if (!Selector.empty())
    Call.addFnAttr(Attribute::NoMerge);
  if (foundation::reportsFailure(Selector) || externalCallee(Call) == "objc_enumerationMutation")
    Call.addFnAttr(Attribute::Cold);
  if (auto Found = Hints.find(Selector); Found != Hints.end())
    Call.setAttributes(Call.getAttributes().addFnAttributes(Call.getContext(), Found->second));
}

} // namespace

PreservedAnalyses AnnotatePass::run(Module &M, ModuleAnalysisManager &) {
  StringMap<AttrBuilder> Hints;
  for (const Marker &Each : takeMarkers(M, marker::Send))
    Hints.try_emplace(Each.Subject, attributesIn(Each, M.getContext()));
  const std::vector<Marker> Wanted = takeMarkers(M, marker::Optimize);
  if (Wanted.empty())
    return preservedUnless(!Hints.empty());
  M.getOrInsertNamedMetadata(AwaitsLowering);
  const AttrBuilder ForEveryFunction = attributesIn(Wanted.front(), M.getContext());
  const MethodTable Methods(M);
  for (Function &F : M) {
    if (!mayOptimize(F))
      continue;
    F.addFnAttrs(ForEveryFunction);
    removeNilChecks(F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        addHints(*Call, Hints);
    if (Methods.withBody(F))
      holdBackFromInlining(F);
    if (!F.hasFnAttribute(attribute::UsesARC))
      continue;
    if (Methods.withBody(F) && mayRestructure(F))
      postponeAutorelease(F);
    OwnershipReader(F, Methods.withBody(F)).run();
  }
  return PreservedAnalyses::none();
}

} // namespace objcfast
