// The one table of what the optimiser knows of calls: the runtime's functions, and the abstract
// operations that stand for guards and counting until they are lowered.
#pragma once

#include "abi/offsets.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"

#define QUOTED(text) #text
#define QUOTED_EXPANSION(macro) QUOTED(macro)
/// The symbol of one of the entry points in abi/entry.h.
#define ENTRY_NAME(name) QUOTED_EXPANSION(ENTRY(name))

namespace objcfast {

enum class Op {
  Other,

  Retain,
  Release,
  /// (parameter, place): made only if the caller does not hold that argument.
  RetainUnlessHeld,
  ReleaseUnlessHeld,
  /// What the ownership pass leaves for the verifier where it has removed one.
  SkippedRetain,
  SkippedRelease,
  /// The function has at least one reference to the object from here on.
  Own,
  /// One of the function's references to the object is no longer its own.
  HandOver,

  /// See Model/Guard.h.
  Guard,
  /// What a merged guard leaves for the verifier.
  ImpliedGuard,
  /// (variable): an offset that a guard has learnt.
  IvarOffset,
  /// (class, slot size or 0): zeroed memory with one reference and no isa.
  Create,
  /// (object, enum custom_method): whether those are standard, so that the next two may stand in.
  HasRootMethods,
  RootClass,
  RootIsKindOfClass,
  /// In a loop that had a send: memory is read again, and guards are tested again.
  Poll,
  /// See Model/Send.h.
  SendSuper,
  /// See Model/Query.h.
  Query,
  /// Where a query entry has no answer.
  GiveUp,

  Alloc,
  AllocInit,
  New,
  Class,
  IsKindOfClass,
  PushPool,
  PopPool,
};

enum class Effect {
  None,   ///< It depends on its operands alone.
  Hidden, ///< It touches only the runtime's memory, runs no user code and does not synchronise.
  Reads,  ///< The same, but it reads the program's memory too.
  Writes, ///< The same, but the program's memory may change meanwhile.
  Unknown,
};

struct Operation {
  llvm::StringLiteral Name;
  Op Kind;
  Effect Does;
  /// In runtime/fast/bitcode.c. Empty if there is none.
  llvm::StringLiteral FastPath = "";
  /// Estimates for inlining that: tenths of a nanosecond saved on each call, and bytes added.
  int Gain = 0, Growth = 0;
  /// Whether a call that is not inlined goes to the image's own copy of the fast path.
  bool HasCopy = false;
};

/// Null if the value is not a call to one.
const Operation *operationOf(const llvm::Value &V);

inline Op opOf(const llvm::Value &V) {
  const Operation *Found = operationOf(V);
  return Found ? Found->Kind : Op::Other;
}

/// The call, if the value is one to this operation.
inline llvm::CallBase *asOp(llvm::Value *V, Op Kind) {
  return opOf(*V) == Kind ? llvm::cast<llvm::CallBase>(V) : nullptr;
}

inline bool isAllocation(const llvm::Value &V) {
  return llvm::is_contained({Op::Alloc, Op::AllocInit, Op::New, Op::Create}, opOf(V));
}

/// The class of a creation, if that is certain; otherwise "".
llvm::StringRef classMadeBy(const llvm::Value &V);

using ObjectNames = llvm::SmallSetVector<llvm::Value *, 8>;

/// The objects, and the phis and selects that they may pass through.
ObjectNames namesOf(llvm::ArrayRef<llvm::CallBase *> Objects);

/// The creations in a function whose class is certain.
llvm::SmallVector<llvm::CallBase *> certainCreationsIn(llvm::Function &F);

/// Whether it releases what a variable held before a store, which is often nil.
inline bool releasesOldValue(const llvm::Instruction &I) {
  return opOf(I) == Op::Release && llvm::isa<llvm::LoadInst>(I.getOperand(0)) &&
         llvm::isa_and_nonnull<llvm::StoreInst>(I.getPrevNode());
}

/// Whether a call to it cannot be compiled as it is.
bool isAbstract(const Operation &Called);

llvm::FunctionCallee declare(llvm::Module &M, Op Kind);
llvm::CallInst *emit(llvm::IRBuilderBase &Builder, Op Kind, llvm::ArrayRef<llvm::Value *> Operands);

/// The name of the function that is called, if the module only declares it; otherwise "".
llvm::StringRef externalCallee(const llvm::Value &V);

/// Whether code that we cannot see may run during the instruction: by a call, or on a thread with
/// which it synchronises. That code may free objects and change methods.
bool runsUnknownCode(const llvm::Instruction &I);

/// Removes a call whose result is unused, or an invoke together with its edge to the handler.
void eraseCall(llvm::CallBase &Call);

/// Removes the declarations of abstract operations that nothing calls.
void removeUnusedOperations(llvm::Module &M);

/// The calls in a function that are to one of these operations.
llvm::SmallVector<llvm::CallBase *> callsTo(llvm::Function &F, std::initializer_list<Op> Kinds);

} // namespace objcfast
