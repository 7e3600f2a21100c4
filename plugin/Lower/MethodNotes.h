// What the plugin tells the runtime about this module's methods, so that sites in other files can
// use it: which are plain accessors, and where their direct entries are. See abi/site.h.
#pragma once

#include "Lower/DirectEntries.h"
#include "Model/Accessors.h"

namespace objcfast {

struct MethodNote {
  const Method *Of;
  std::optional<Accessor> Accesses;
  std::optional<DirectEntry> Entry;
};

void emitMethodNotes(llvm::Module &M, llvm::ArrayRef<MethodNote> Notes);

} // namespace objcfast
