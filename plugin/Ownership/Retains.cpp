#include "Ownership/Retains.h"

#include "Model/Functions.h"
#include "Model/Guard.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace objcfast {
namespace {

using Place = CountingPlan::Place;

class RetainMaker {
public:
  RetainMaker(Function &F, const CountingPlan &Plan) : F(F), Plan(Plan) {}

  void run() {
    // Branches are added only when every edge has been found.
    for (const CountingPlan::Retain &Each : Plan.Retains)
      prepare(Each.Where);
    for (const CountingPlan::Flag &Each : Plan.Flags)
      prepare(Each.Where);
    for (auto [Release, IsIfMade] : Plan.Conditional)
      branchAround(*Release, IsIfMade);
    for (auto [Object, Where, IsUnlessMade] : Plan.Retains)
      retain(Object, Where, IsUnlessMade);
    SmallVector<Value *> Values;
    for (auto [Object, Where, Like] : Plan.Flags)
      Values.push_back(isa<ConstantInt>(Like) ? Like : loadFlag(Like, *at(Where)));
    for (auto [Each, Stored] : zip(Plan.Flags, Values))
      IRBuilder<>(at(Each.Where)).CreateStore(Stored, flagOf(Each.Object));
    if (Flags.empty())
      return;
    DominatorTree Dominators(F);
    PromoteMemToReg(to_vector(make_second_range(Flags)), Dominators);
  }

private:
  /// Returns a jump that is taken on this edge alone.
  static Instruction *endOfEdge(Instruction &Branch, unsigned Successor) {
    BasicBlock *To = Branch.getSuccessor(Successor);
    if (isa<BranchInst>(Branch) && Branch.getNumSuccessors() == 1)
      return &Branch;
    if (!To->getSinglePredecessor())
      return splitEdge(Branch, Successor);
    To->splitBasicBlock(To->getFirstInsertionPt());
    return To->getTerminator();
  }

  void prepare(Place Where) {
    if (Where.Successor >= 0 && !Ends.contains({Where.At, Where.Successor}))
      Ends[{Where.At, Where.Successor}] = endOfEdge(*Where.At, Where.Successor);
  }

  Instruction *at(Place Where) const {
    Instruction *End = Ends.lookup({Where.At, Where.Successor});
    return End ? End : Where.At;
  }

  AllocaInst *flagOf(Value *Name) {
    AllocaInst *&Flag = Flags[Name];
    return Flag ? Flag : Flag = newLocal(F, Type::getInt1Ty(F.getContext()));
  }

  Instruction *loadFlag(Value *Name, Instruction &Before) {
    return IRBuilder<>(&Before).CreateLoad(Type::getInt1Ty(F.getContext()), flagOf(Name));
  }

  MDNode *weightsOfMade(const Value *Name) const {
    return weightsFor(F.getContext(), Plan.ChanceOfMade.lookup(Name));
  }

  void branchAround(CallBase &Release, bool IsIfMade) {
    Value *Object = Release.getArgOperand(0);
    Instruction *Test = IsIfMade ? loadFlag(Object, Release)
                                 : new ICmpInst(Release.getIterator(), ICmpInst::ICMP_NE, Object,
                                                Constant::getNullValue(Object->getType()));
    Instruction *Then = nullptr, *Else = nullptr;
    SplitBlockAndInsertIfThenElse(Test, &Release, &Then, &Else,
                                  IsIfMade ? weightsOfMade(Object)
                                           : weightsFor(F.getContext(), ChanceOfRelease));
    Release.removeFromParent();
    Release.insertBefore(*Then->getParent(), Then->getIterator());
    IRBuilder<> Builder(Else);
    emit(Builder, Op::SkippedRelease, Object);
    Ends[{&Release, Place::Before}] = Test;
  }

  void retain(Value *Object, Place Where, bool IsUnlessMade) {
    Instruction *Before = at(Where);
    if (IsUnlessMade)
      Before = SplitBlockAndInsertIfElse(loadFlag(Object, *Before), Before, /*Unreachable=*/false,
                                         weightsOfMade(Object));
    IRBuilder<> Builder(Before);
    Builder.SetCurrentDebugLocation(Where.At->getDebugLoc());
    emit(Builder, Op::Retain, Object);
  }

  Function &F;
  const CountingPlan &Plan;
  DenseMap<std::pair<Instruction *, int>, Instruction *> Ends;
  MapVector<Value *, AllocaInst *> Flags;
};

} // namespace

void makeRetains(Function &F, const CountingPlan &Plan) { RetainMaker(F, Plan).run(); }

} // namespace objcfast
