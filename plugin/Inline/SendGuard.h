// Puts guards in front of a send, so that it is made only when none of them holds.
#pragma once

#include "Inline/FastPaths.h"
#include "Inline/SendPlan.h"

#include <map>

namespace objcfast {

/// Marks a call to a site_target's IMP, and the load of that IMP. The call's attribute has the
/// value RetainingTarget if the runtime vouches that the callee honours REQUEST_RETAINED_RESULT.
inline constexpr llvm::StringLiteral TargetCallAttribute = "objcfast-target",
                                     RetainingTarget = "retaining";

class SendGuard {
public:
  SendGuard(llvm::Module &M, FastPaths &Paths) : M(M), Paths(Paths) {}

  /// Returns the direct calls that it made, in the order of the plan's known methods.
  llvm::SmallVector<llvm::CallBase *> apply(const Send &Sent, const SendPlan &Plan);

private:
  llvm::GlobalVariable *siteFor(const Send &Sent, const SendPlan &Plan);
  llvm::Value *followableReceiver(const Send &Sent, const SendPlan &Plan);
  void probeCache(const Send &Sent, llvm::Value *Followable);
  void routeThroughSite(const Send &Sent, llvm::GlobalVariable *Site);

  llvm::Module &M;
  FastPaths &Paths;
  llvm::DenseMap<std::pair<const llvm::Value *, char>, llvm::Value *> StandIns;
  std::map<llvm::SmallVector<uintptr_t, 4>, llvm::GlobalVariable *> Sites;
};

} // namespace objcfast
