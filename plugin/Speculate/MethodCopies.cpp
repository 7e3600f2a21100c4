#include "Speculate/MethodCopies.h"

#include "Model/Blocks.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Model/Send.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace objcfast {
namespace {

/// An attribute, since a call that becomes an invoke loses its metadata.
constexpr StringLiteral ShareMark = "objcfast-share";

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
    if (receiverOf(I) || blockCalledBy(I))
      cast<CallBase>(I).addFnAttr(Attribute::get(
          I.getContext(), ShareMark, std::to_string(Estimate.shareOf(*Original.getParent()))));
  }
  return Copy;
}

} // namespace

MethodCopies::MethodCopies(Module &M, const MethodTable &Methods, const Heat &Estimate) {
  SmallVector<Function *> Bodies;
  for (Function &F : M)
    if (Methods.withBody(F) || isBlockBody(F))
      Bodies.push_back(&F);
  for (Function *Body : Bodies) {
    StringRef Obstacle = obstacleToInlining(*Body);
    Copies[Body] = {Obstacle.empty() ? copyOf(*Body, Estimate) : nullptr, Obstacle};
  }
}

MethodCopies::~MethodCopies() {
  for (auto &[Original, Each] : Copies)
    if (Each.Body)
      Each.Body->eraseFromParent();
}

StringRef MethodCopies::obstacle(const Function &Callee, const Function &Caller) const {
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
  double Share = 0;
  to_float(Inlined.getFnAttr(ShareMark).getValueAsString(), Share);
  Inlined.removeFnAttr(ShareMark);
  return Share;
}

} // namespace objcfast
