// What the plugin tells the runtime about this module's methods, so that sites in other files can
// use it: which are plain accessors, and which honour requests. See abi/site.h.
#pragma once

#include "Inline/MethodTable.h"
#include "abi/site_kinds.h"

#include "llvm/IR/Instructions.h"

namespace objcfast {

struct MethodNote {
  site_kind Kind;
  llvm::GlobalVariable *IvarOffset; ///< Null unless it is an accessor.
  unsigned Requests = 0;            ///< The bits of enum request that it honours.
};

void emitMethodNotes(llvm::Module &M, const MethodTable &Methods,
                     const llvm::DenseMap<const llvm::Function *, MethodNote> &Notes);

} // namespace objcfast
