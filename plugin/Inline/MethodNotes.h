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

/// The offset variable, if the address is that of an ivar.
llvm::GlobalVariable *ivarOffsetOf(const llvm::GetElementPtrInst &Address);

/// The kinds that load and store a value of this type, with no counting.
std::optional<site_kind> getterKind(const llvm::Type *Type);
std::optional<site_kind> setterKind(const llvm::Type *Type);

/// Recognises a method that does nothing but read or write one ivar of self.
std::optional<MethodNote> matchAccessor(const llvm::Function &Body);

void emitMethodNotes(llvm::Module &M, const MethodTable &Methods,
                     const llvm::DenseMap<const llvm::Function *, MethodNote> &Notes);

} // namespace objcfast
