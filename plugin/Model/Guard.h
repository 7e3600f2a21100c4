// A guard: one test that vouches for a list of expectations (see abi/site.h).
//
//   %ok = call i1 (ptr, ...) @objcfast.guard(ptr %receiver,
//             i8 KIND, i1 FOR_INSTANCES, ptr SUBJECT, ptr SELECTOR, VALUE, ptr OFFSET, ...)
//   br i1 %ok, label %fast, label %generic
//
// It fails for nil and for a tagged pointer, unless no expectation is about the receiver. Once it
// has held, it holds until unknown code runs.
#pragma once

#include "Model/MethodTable.h"
#include "Model/Operations.h"
#include "abi/site.h"

namespace objcfast {

/// What is assumed of every guess.
inline constexpr uint32_t HitsForEachExit = 2000;

/// For a branch that goes to its first successor with this chance.
llvm::MDNode *weightsFor(llvm::LLVMContext &Context, double Chance);

/// A class, or its metaclass, that is known without looking at any object.
struct FixedClass {
  llvm::Constant *Variable; ///< It holds a class.
  bool IsForInstances;      ///< That class itself, rather than its isa.
};

/// The variable that a class was read from, if that changes only when every site is emptied.
llvm::Constant *classVariableOf(llvm::Value *Class);

/// The class at which a send to super starts.
std::optional<FixedClass> fixedStartOf(llvm::Value *Start);

struct Expectation {
  expectation_kind Kind;
  bool IsForInstances = false;
  llvm::Constant *Subject = nullptr; ///< Null for the guard's receiver.
  llvm::Constant *Selector = nullptr;
  llvm::Constant *Value = nullptr;
  llvm::Constant *Offset = nullptr;

  static Expectation sizeOf(const ClassLayout &Layout);

  bool operator==(const Expectation &) const = default;
};

struct Guard {
  llvm::Value *Receiver; ///< Null if no expectation is about it.
  llvm::SmallVector<Expectation, 2> Expected;

  /// For a guard or an implied guard.
  static Guard read(const llvm::CallBase &Call);

  /// A guard on a named class needs no receiver.
  static Guard on(llvm::Value *Receiver, llvm::ArrayRef<Expectation> Expected);

  /// The same expectations of a new instance, as expectations of the class that it was made from.
  [[nodiscard]] Guard ofInstancesOf(llvm::Value *Class) const;

  /// Returns whether any of them was new.
  bool add(llvm::ArrayRef<Expectation> More);

  llvm::CallInst *emit(llvm::IRBuilderBase &Builder, Op Kind = Op::Guard) const;

  /// Takes the place of an existing guard.
  void replace(llvm::CallBase &Old) const;
};

/// Removes a guard, as if it had failed. That is always allowed.
void makeFail(llvm::CallBase &Test);

/// The guard on which the instruction branches; or null.
llvm::CallBase *guardTestedBy(const llvm::Instruction &Terminator);

/// The block that runs if the test in the block's branch holds, and only then; or null.
llvm::BasicBlock *blockGuardedBy(const llvm::CallBase &Test);

/// Whether the instruction may make an earlier guard untrue.
bool endsGuards(const llvm::Instruction &I);

} // namespace objcfast
