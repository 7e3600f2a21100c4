#include "Speculate/MethodCopies.h"

#include "Model/Functions.h"
#include "Model/Operations.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr StringLiteral ShareMark = "objcfast.share";

/// An atomic accessor relies on being a call: nothing moves across that.
void fence(Instruction &Access) {
  for (Instruction *Before : {&Access, Access.getNextNode()})
    IRBuilder<>(Before).CreateFence(AtomicOrdering::SequentiallyConsistent,
                                    SyncScope::SingleThread);
}

Function *copyOf(Function &Body, const Heat &Estimate) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&Body, Map);
  // A send may throw whatever a -dealloc does, though ARC says that a release does not.
  Copy->removeFnAttr(Attribute::NoUnwind);
  for (Instruction &Original : instructions(Body)) {
    auto &I = *cast<Instruction>(Map[&Original]);
    if (CallBase *Release = asOp(&I, Op::Release))
      Release->removeFnAttr(Attribute::NoUnwind);
    if (isa<LoadInst, StoreInst>(I) && I.isAtomic())
      fence(I);
    if (isa<CallBase>(I) && !isa<IntrinsicInst>(I)) {
      Constant *Share = ConstantFP::get(Type::getDoubleTy(I.getContext()),
                                        Estimate.shareOf(*Original.getParent()));
      I.setMetadata(ShareMark, MDNode::get(I.getContext(), ConstantAsMetadata::get(Share)));
    }
  }
  return Copy;
}

} // namespace

MethodCopies::MethodCopies(const MethodTable &Methods, const Heat &Estimate) {
  for (const Method &Each : Methods.all()) {
    StringRef Obstacle = obstacleToInlining(*Each.Body);
    Copies[&Each] = {Obstacle.empty() ? copyOf(*Each.Body, Estimate) : nullptr, Obstacle};
  }
}

MethodCopies::~MethodCopies() {
  for (auto &[Original, Each] : Copies)
    if (Each.Body)
      Each.Body->eraseFromParent();
}

StringRef MethodCopies::obstacle(const Method &Callee, const Function &Caller) const {
  const auto &[Body, Obstacle] = Copies.at(&Callee);
  if (!Body)
    return Obstacle;
  bool IsCompatible =
      AttributeFuncs::areInlineCompatible(Caller, *Body) &&
      Caller.getFnAttribute("target-features") == Body->getFnAttribute("target-features") &&
      (!Caller.hasPersonalityFn() || !Body->hasPersonalityFn() ||
       Caller.getPersonalityFn() == Body->getPersonalityFn());
  return IsCompatible ? "" : "its attributes forbid it";
}

double MethodCopies::takeShare(CallBase &Inlined) {
  const MDNode *Share = Inlined.getMetadata(ShareMark);
  Inlined.setMetadata(ShareMark, nullptr);
  return Share ? mdconst::extract<ConstantFP>(Share->getOperand(0))->getValue().convertToDouble()
               : 0;
}

} // namespace objcfast
