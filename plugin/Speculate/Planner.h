// Decides what could be done with one call, and what that would save and cost.
#pragma once

#include "Speculate/Guess.h"
#include "Speculate/Payoff.h"

namespace objcfast {

struct Opportunity {
  llvm::CallBase *Call;
  double Heat;
  llvm::SmallVector<const llvm::Function *, 2> Within; ///< The functions that it was inlined from.
};

struct Plan {
  int Gain, Growth; ///< In tenths of a nanosecond, and in bytes.
  std::string Remark;
  /// Makes the change, and adds the calls that come with it.
  std::function<void(llvm::SmallVectorImpl<Opportunity> &)> Apply;
  /// For a costly method, which is no use unless its own sends are inlined too: the size of it all.
  int Brings = 0;
};

class Planner {
public:
  Planner(llvm::Module &M, const MethodTable &Methods, const Heat &Estimate)
      : M(M), Methods(Methods), Copies(M, Methods, Estimate), Costly(Methods, Copies) {}

  /// A call is planned twice. The first plan is for its rank, and explains what is ruled out.
  std::optional<Plan> plan(const Opportunity &Found, bool IsFirst);

  std::optional<Plan> planQuery(const Send &Sent, const Opportunity &Found);

  /// Further guards on its receiver then cost less.
  void noteGuarded(llvm::CallBase &Call);

private:
  int guardGrowth(const Opportunity &Found) const;
  std::optional<Plan> planSend(const Send &Sent, const Opportunity &Found, bool IsFirst);
  std::optional<Plan> planInlining(const Send &Sent, llvm::ArrayRef<Candidate> Candidates,
                                   const Opportunity &Found, bool IsFirst);
  std::optional<Plan> planBlockCall(const Opportunity &Found);
  std::optional<Plan> planAllocation(const Opportunity &Found, bool IsFirst);
  llvm::StringRef obstacle(const Opportunity &Found, const llvm::Function &Callee) const;
  llvm::StringRef obstacleToAllocating(const llvm::CallBase &Call, ClassSide Receiver) const;
  llvm::GlobalVariable &offsetVariable(const Send &Sent);

  llvm::Module &M;
  const MethodTable &Methods;
  MethodCopies Copies;
  Payoff Costly;
  llvm::DenseSet<std::pair<const llvm::Function *, const llvm::Value *>> Guarded;
  llvm::DenseMap<std::pair<llvm::StringRef, llvm::StringRef>, llvm::GlobalVariable *> Offsets;
};

/// As remarks call it.
std::string nameOf(llvm::CallBase &Call);

} // namespace objcfast
