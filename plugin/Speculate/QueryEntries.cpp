// Gives each method that usually only reads a query entry (see Model/Query.h): a copy that gives up
// wherever the method would do more.
//
//   br %is_cached, %hit, %miss                br %is_cached, %hit, %miss
// hit:                                      hit:
//   %value = load %ivar                       %value = load %ivar
//   retain %value                    =>       ret {true, %value}
//   ret %value                              miss:
// miss:                                       ret {false, poison}
//   store ...
//
// The first pass makes the copies. The ownership pass then removes their counting, and the second
// pass has them give up wherever some is left.
#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/MethodTable.h"
#include "Model/Operations.h"
#include "Model/Query.h"
#include "Pipeline/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace objcfast {
namespace {

/// A query that is given up has only wasted time.
constexpr double LeastAnsweredShare = 0.45;

bool onlyReads(const Instruction &I, bool MayCount) {
  switch (opOf(I)) {
  case Op::Retain:
  case Op::Release:
    return MayCount;
  case Op::Own:
  case Op::HandOver:
  case Op::Guard:
  case Op::IvarOffset:
  case Op::HasRootMethods:
  case Op::RootClass:
  case Op::RootIsKindOfClass:
  case Op::Poll:
  case Op::Query:
  case Op::GiveUp:
    return true;
  default:
    break;
  }
  if (runsUnknownCode(I) || isa<ResumeInst>(I))
    return false;
  const Value *Written = isa<MemIntrinsic>(I) ? I.getOperand(0) : getLoadStorePointerOperand(&I);
  return !I.mayWriteToMemory() || I.isLifetimeStartOrEnd() || isa<AssumeInst>(I) ||
         (Written && isa<AllocaInst>(getUnderlyingObject(Written)));
}

Instruction *firstEffectIn(BasicBlock &Block, bool MayCount) {
  auto Found = find_if_not(Block, [=](const Instruction &I) { return onlyReads(I, MayCount); });
  return Found == Block.end() ? nullptr : &*Found;
}

/// The share of the function's calls that return with nothing but reading and counting.
double answeredShare(Function &Method, const BlockFrequencyInfo &Frequencies) {
  if (firstEffectIn(Method.getEntryBlock(), /*MayCount=*/true))
    return 0;
  BlockFrequency GivenUp;
  bool Answers = false;
  SmallSetVector<BasicBlock *, 16> Reached;
  Reached.insert(&Method.getEntryBlock());
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    BasicBlock *Block = Reached[Next];
    Answers |= isa<ReturnInst>(Block->getTerminator());
    for (BasicBlock *To : successors(Block)) {
      if (firstEffectIn(*To, /*MayCount=*/true))
        GivenUp +=
            Frequencies.getBlockFreq(Block) * Frequencies.getBPI()->getEdgeProbability(Block, To);
      else
        Reached.insert(To);
    }
  }
  return Answers ? 1 - static_cast<double>(GivenUp.getFrequency()) /
                           static_cast<double>(Frequencies.getEntryFreq().getFrequency())
                 : 0;
}

/// For now the block just ends, so that the ownership pass makes up for nothing there.
void giveUpAt(Instruction &I) {
  IRBuilder<> Builder(&I);
  emit(Builder, Op::GiveUp, {});
  changeToUnreachable(&I);
}

void giveUpAtEffects(Function &Entry, bool MayCount) {
  for (BasicBlock &Block : Entry)
    if (Instruction *Effect = firstEffectIn(Block, MayCount))
      giveUpAt(*Effect);
  removeUnreachableBlocks(Entry);
}

void limitDepth(Function &Entry) {
  Argument *Depth = Entry.getArg(Entry.arg_size() - 1);
  for (CallBase *Nested : callsTo(Entry, {Op::Query})) {
    IRBuilder<> Builder(Nested);
    Nested->setArgOperand(Nested->arg_size() - 1, Builder.CreateSub(Depth, Builder.getInt32(1)));
    Builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(Builder.CreateIsNull(Depth), Nested, /*Unreachable=*/true,
                                  MDBuilder(Entry.getContext()).createUnlikelyBranchWeights()));
    emit(Builder, Op::GiveUp, {});
  }
}

void returnAnswer(ReturnInst &Return, bool IsRetained) {
  IRBuilder<> Builder(&Return);
  Value *Result = Return.getReturnValue();
  if (IsRetained)
    emit(Builder, Op::Release, Result)->setDoesNotThrow();
  Value *Answer = PoisonValue::get(Return.getFunction()->getReturnType());
  Answer = Builder.CreateInsertValue(Answer, Result, 1);
  Return.setOperand(0, Builder.CreateInsertValue(Answer, Builder.getTrue(), 0));
}

void makeQueryEntry(Function &Method, FunctionType &Type) {
  LLVMContext &Context = Method.getContext();
  Function *Entry = Function::Create(&Type, GlobalValue::InternalLinkage, queryEntryName(Method),
                                     Method.getParent());
  ValueToValueMapTy Map;
  for (Argument &Each : Method.args())
    Map[&Each] = Entry->getArg(Each.getArgNo());
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Entry, &Method, Map, CloneFunctionChangeType::GlobalChanges, Returns);
  AttributeList Attributes =
      Entry->getAttributes().removeAttributesAtIndex(Context, AttributeList::ReturnIndex);
  for (Argument &Each : Entry->args())
    Attributes =
        Each.getType()->isPointerTy()
            ? Attributes.removeParamAttributes(Context, Each.getArgNo())
            : Attributes.removeParamAttribute(Context, Each.getArgNo(), Attribute::Returned);
  Entry->setAttributes(Attributes);
  Entry->addParamAttr(0, Attribute::NonNull); // Only a site leads here, by the receiver's class.
  Entry->removeFnAttr(Attribute::Memory);
  Entry->removeFnAttr(attribute::TakesRequests);
  Entry->removeFnAttr(attribute::AutoreleasesResult);
  Entry->removeFnAttr(attribute::IsAccessor);
  Entry->addFnAttr(attribute::IsQueryEntry);
  Entry->addFnAttr(attribute::HasGuards);
  for (ReturnInst *Return : Returns)
    returnAnswer(*Return, Method.hasFnAttribute(attribute::AutoreleasesResult));
  giveUpAtEffects(*Entry, /*MayCount=*/true);
  limitDepth(*Entry);
}

void finish(Function &Entry) {
  for (CallBase *End : callsTo(Entry, {Op::GiveUp})) {
    BasicBlock *Block = End->getParent();
    IRBuilder<> Builder(End);
    Instruction *Return = Builder.CreateRet(
        Builder.CreateInsertValue(PoisonValue::get(Entry.getReturnType()), Builder.getFalse(), 0));
    Block->erase(std::next(Return->getIterator()), Block->end());
  }
}

} // namespace

PreservedAnalyses QueryEntriesPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  const MethodTable Methods(M);
  for (const Method &Each : Methods.all()) {
    Function &Body = *Each.Body;
    FunctionType *Type = queryTypeOf(*Body.getFunctionType());
    if (Type && mayOptimize(Body) && Body.hasFnAttribute(attribute::TakesRequests) &&
        !queryEntryOf(Body) &&
        answeredShare(Body,
                      functionAnalyses(M, Analyses).getResult<BlockFrequencyAnalysis>(Body)) >=
            LeastAnsweredShare)
      makeQueryEntry(Body, *Type);
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses FinishQueriesPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  for (Function &Entry : make_early_inc_range(M)) {
    if (!Entry.hasFnAttribute(attribute::IsQueryEntry))
      continue;
    giveUpAtEffects(Entry, /*MayCount=*/false);
    if (any_of(Entry, [](BasicBlock &Block) { return isa<ReturnInst>(Block.getTerminator()); })) {
      finish(Entry);
      continue;
    }
    functionAnalyses(M, Analyses).clear(Entry, Entry.getName());
    Entry.eraseFromParent();
  }
  return PreservedAnalyses::none();
}

} // namespace objcfast
