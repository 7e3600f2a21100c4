// Recognises accesses to ivars, and methods that do nothing else.
#pragma once

#include "abi/site.h"

#include "llvm/IR/Instructions.h"

#include <optional>

namespace objcfast {

/// The offset variable, if the value was loaded from one.
llvm::GlobalVariable *offsetVariableOf(const llvm::Value &Loaded);

/// The offset variable, if the address is that of an ivar.
llvm::GlobalVariable *ivarOffsetOf(const llvm::GetElementPtrInst &Address);

/// The type's part of an enum accessor; 0 if no accessor has that type.
unsigned accessorType(const llvm::Type *Type);

struct Accessor {
  unsigned Form; ///< enum accessor
  llvm::GlobalVariable *IvarOffset;
};

/// Recognises a method that does nothing but read or write one ivar of self.
std::optional<Accessor> matchAccessor(const llvm::Function &Body);

/// Keeps that with the method, whose counting will be rearranged.
void recordAccessor(llvm::Function &Body, Accessor Found);
std::optional<Accessor> recordedAccessor(llvm::Function &Body);

} // namespace objcfast
