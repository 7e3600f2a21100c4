// A method's direct entry takes a request (see abi/site.h) in place of _cmd. It is the method's own
// code. What the runtime knows as the method becomes a jump to it, with an empty request.
#pragma once

#include "Model/MethodTable.h"

namespace objcfast {

struct DirectEntry {
  llvm::Function *Imp;
  bool RetainsResults;
};

/// Lowers the method's returns and its conditional counting. Returns nothing if it needs _cmd.
std::optional<DirectEntry> lowerConventions(llvm::Function &Body, const Method *AsMethod);

} // namespace objcfast
