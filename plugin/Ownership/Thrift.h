// Judges a plan, to find where putting retains off costs more than it saves.
#pragma once

#include "Ownership/Analysis.h"
#include "Ownership/Webs.h"

namespace objcfast {

using NameSet = llvm::SmallPtrSet<const llvm::Value *, 16>;

/// Notes in the plan how often each flag is set. Returns the webs whose flags do not pay.
NameSet judgeFlags(CountingPlan &Plan, const Webs &Names,
                   const llvm::BlockFrequencyInfo &Frequencies);

/// A deferred retain is made on each path that needs it, which takes more code than making it at
/// once. Returns the names whose usual path needs it anyway.
NameSet namesToRetainAtOnce(const CountingPlan &Plan, const llvm::BlockFrequencyInfo &Frequencies);

} // namespace objcfast
