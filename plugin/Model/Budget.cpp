#include "Model/Budget.h"

#include "Model/Attributes.h"
#include "Model/MethodTable.h"
#include "Model/Operations.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr StringLiteral LimitName = "objcfast.size_limit";

/// Code without ARC has no counting to lose, so a byte buys it less.
constexpr double GrowthWithARC = 2.1, GrowthWithoutARC = 0.3, GenerousFactor = 2;
/// Even the smallest file has room for an allocation, a few sends and their releases.
constexpr double SmallestGrowth = 600;
/// At link time a small file takes in the code of larger ones, much of which then goes with the
/// objects that vanish.
constexpr double LinkedFactor = 2, LinkedGrowth = 24000;
/// Without ARC it is then room to look up most sends in line, as a library such as Foundation
/// needs: nothing there tells which of its methods are hot.
constexpr double LinkedFactorWithoutARC = 4;
/// With a profile, only the code that runs takes any room.
constexpr double ProfiledFactor = 2;
/// An image has one copy of the helpers. The usual ones are charged to the file with main.
constexpr double SizeOfHelpers = 700;
/// Each change adds blocks, and some of LLVM's passes take the square of a function's blocks.
constexpr unsigned MostChangesToAFunction = 400;

constexpr int FrameSize = 16, InstructionSize = 4, JumpSize = 2, PhiSize = 1, AddressSize = 4;
constexpr int CallSize = 5, MoveSize = 3, ClaimSize = 8, GuardSize = 52, TestSize = 24;

double sizeOf(const Module &M) {
  double Size = 0;
  for (const Function &F : M)
    if (!F.isDeclarationForLinker())
      Size += FrameSize + estimateSize(F);
  return Size;
}

int sizeOfCall(const CallBase &Call) {
  switch (opOf(Call)) {
  case Op::Own:
  case Op::HandOver:
  case Op::Poll:
    return 0;
  case Op::Guard:
    return GuardSize;
  case Op::IvarOffset:
    return InstructionSize + AddressSize;
  case Op::HasRootMethods:
  case Op::RootClass:
  case Op::RootIsKindOfClass:
    return TestSize;
  default:
    break;
  }
  if (externalCallee(Call).starts_with("llvm.objc.clang."))
    return 0;
  int Size =
      CallSize + (Call.use_empty() ? 0 : MoveSize) + (Call.hasOperandBundles() ? ClaimSize : 0);
  for (const Value *Argument : Call.args())
    Size += MoveSize + (isa<GlobalValue>(Argument) ? AddressSize : 0);
  return Size;
}

} // namespace

int estimateSize(const Instruction &I) {
  if (isa<GetElementPtrInst, CastInst, AllocaInst, UnreachableInst, FenceInst>(I) ||
      I.isDebugOrPseudoInst() || I.isLifetimeStartOrEnd())
    return 0;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return sizeOfCall(*Call);
  if (isa<PHINode>(I))
    return PhiSize;
  if (isa<BranchInst>(I) && I.getNumOperands() == 1)
    return JumpSize;
  auto IsAddress = [](const Value *Operand) { return isa<GlobalValue>(Operand); };
  return InstructionSize + AddressSize * static_cast<int>(count_if(I.operands(), IsAddress));
}

int estimateSize(const Function &F) {
  int Size = 0;
  for (const Instruction &I : instructions(F))
    Size += estimateSize(I);
  return Size;
}

void Budget::establish(Module &M, bool IsGenerous) {
  bool UsesARC = any_of(M, [](const Function &F) { return F.hasFnAttribute(attribute::UsesARC); });
  double Size = sizeOf(M);
  const Function *Main = M.getFunction("main");
  double Growth =
      std::max(SmallestGrowth, Size * (UsesARC ? GrowthWithARC : GrowthWithoutARC) -
                                   (Main && !Main->isDeclaration() ? SizeOfHelpers : 0));
  if (M.getNamedMetadata(IsLinked))
    Growth = UsesARC ? LinkedFactor * Growth + LinkedGrowth : LinkedFactorWithoutARC * Growth;
  if (M.getProfileSummary(/*IsCS=*/false))
    Growth *= ProfiledFactor;
  auto Limit = static_cast<uint64_t>(Size + Growth * (IsGenerous ? GenerousFactor : 1));
  Constant *Number = ConstantInt::get(Type::getInt64Ty(M.getContext()), Limit);
  M.getOrInsertNamedMetadata(LimitName)->addOperand(
      MDNode::get(M.getContext(), ConstantAsMetadata::get(Number)));
}

void Budget::remove(Module &M) {
  if (NamedMDNode *Limit = M.getNamedMetadata(LimitName))
    M.eraseNamedMetadata(Limit);
}

Budget::Budget(const Module &M, double Share) : Left(std::numeric_limits<double>::max()) {
  if (const NamedMDNode *Limit = M.getNamedMetadata(LimitName)) {
    const auto *Number = mdconst::extract<ConstantInt>(Limit->getOperand(0)->getOperand(0));
    Left = Share * (static_cast<double>(Number->getZExtValue()) - sizeOf(M));
  }
}

bool Budget::spend(const Function &F, int Bytes) {
  if (Bytes > Left || Changes[&F] >= MostChangesToAFunction)
    return false;
  Left -= Bytes;
  ++Changes[&F];
  return true;
}

} // namespace objcfast
