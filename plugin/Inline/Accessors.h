// Recognises accesses to ivars, and methods that do nothing else.
#pragma once

#include "Inline/MethodNotes.h"

namespace objcfast {

/// The offset variable, if the address is that of an ivar.
llvm::GlobalVariable *ivarOffsetOf(const llvm::GetElementPtrInst &Address);

/// The kinds that load and store a value of this type, with no counting.
std::optional<site_kind> getterKind(const llvm::Type *Type);
std::optional<site_kind> setterKind(const llvm::Type *Type);

/// Recognises a method that does nothing but read or write one ivar of self.
std::optional<MethodNote> matchAccessor(const llvm::Function &Body);

} // namespace objcfast
