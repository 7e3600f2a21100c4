#include "Rewrite/VerdictRemarks.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include <set>
#include <tuple>

using namespace llvm;

namespace objcfast {
namespace {

constexpr const char *PassName = "objcfast";

/// The selector of a dynamic send, or else the name of the function called.
StringRef targetOf(const CallBase &Call) {
  if (const MDNode *Send = Call.getMetadata("GNUObjCMessageSend"))
    return cast<MDString>(Send->getOperand(0))->getString();
  return Call.getCalledOperand()->getName();
}

StringRef targetOf(const Verdict &V) { return V.EntryPoint.empty() ? V.Selector : V.EntryPoint; }

/// Clang compiles a send of a direct method, and -retain of a weak variable, without dispatch.
bool isUndispatchedSend(StringRef Target) {
  return Target.starts_with("_i_") || Target.starts_with("_c_") ||
         Target == "llvm.objc.loadWeakRetained";
}

bool cameFrom(const CallBase &Call, const Verdict &V) {
  const DILocation *Where = Call.getDebugLoc();
  const StringRef Target = targetOf(Call);
  // The column is 0 under -gno-column-info.
  return (Where->getColumn() == V.Column || Where->getColumn() == 0) &&
         sys::path::filename(Where->getFilename()) == sys::path::filename(V.File) &&
         (Target == targetOf(V) || (V.EntryPoint.empty() && isUndispatchedSend(Target)));
}

DebugLoc locationOf(const Verdict &V, const Function &F) {
  DISubprogram *Subprogram = F.getSubprogram();
  if (!Subprogram)
    return {};
  LLVMContext &Context = F.getContext();
  auto *Scope = DILexicalBlockFile::get(Context, Subprogram, DIFile::get(Context, V.File, ""), 0);
  return DILocation::get(Context, V.Line, V.Column, Scope);
}

void emitRemark(const Verdict &V, const CallBase &Call) {
  using Field = DiagnosticInfoOptimizationBase::Argument;
  const DebugLoc Where = locationOf(V, *Call.getFunction());
  if (V.EntryPoint.empty()) {
    OptimizationRemarkMissed Remark(PassName, "Kept", Where, Call.getParent());
    Remark << "'" << Field("Selector", V.Selector)
           << "' not rewritten: " << Field("Reason", V.Reason);
    Call.getContext().diagnose(Remark);
  } else {
    OptimizationRemark Remark(PassName, "Rewritten", Where, Call.getParent());
    Remark << "'" << Field("Selector", V.Selector) << "' rewritten to "
           << Field("EntryPoint", V.EntryPoint) << ": " << Field("Reason", V.Reason);
    Call.getContext().diagnose(Remark);
  }
}

/// Pairs verdicts with the calls that they led to.
class Reporter {
public:
  explicit Reporter(ArrayRef<Verdict> Verdicts) {
    // Every instance of a template repeats its verdicts.
    std::set<std::tuple<unsigned, unsigned, StringRef, StringRef, StringRef>> Seen;
    for (const Verdict &V : Verdicts) {
      if (Seen.emplace(V.Line, V.Column, V.File, targetOf(V), V.Reason).second) {
        Distinct.push_back(&V);
        ByLine[V.Line].push_back(&V);
      }
    }
  }

  void reportByLocation(const Function &F) {
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I); Call && !reportByLocation(*Call))
        Unexplained.try_emplace(targetOf(*Call), Call);
  }

  /// A call in a default argument has its caller's location, and one in a nodebug function none.
  void reportRestByTarget() const {
    for (const Verdict *V : Distinct)
      if (const CallBase *Call = Unexplained.lookup(targetOf(*V)); Call && !LastIn.contains(V))
        emitRemark(*V, *Call);
  }

private:
  bool reportByLocation(const CallBase &Call) {
    auto OnLine = Call.getDebugLoc() ? ByLine.find(Call.getDebugLoc().getLine()) : ByLine.end();
    if (OnLine == ByLine.end())
      return false;
    bool Explained = false;
    for (const Verdict *V : OnLine->second) {
      if (!cameFrom(Call, *V))
        continue;
      Explained = true;
      if (std::exchange(LastIn[V], Call.getFunction()) != Call.getFunction())
        emitRemark(*V, Call);
    }
    return Explained;
  }

  std::vector<const Verdict *> Distinct;
  DenseMap<uint64_t, SmallVector<const Verdict *, 2>> ByLine;
  DenseMap<const Verdict *, const Function *> LastIn; ///< Where each was last reported.
  StringMap<const CallBase *> Unexplained;
};

} // namespace

void emitRemarks(llvm::Module &M, ArrayRef<Verdict> Verdicts) {
  if (Verdicts.empty())
    return;
  Reporter Report(Verdicts);
  for (const Function &F : M)
    Report.reportByLocation(F);
  Report.reportRestByTarget();
}

} // namespace objcfast
