// Follows something that a function makes, an object or a pool, to where it is first needed for
// real. Up to there it is *virtual*.
//
//   %v = create               virtual, 1 reference
//   retain %v                 virtual, 2
//   br %rare, %a, %b
// a:                          it is made here, with 2 references
//   call @keep(%v)
// b:
//   release %v                virtual, 1
//   release %v                it dies without having been made
//
// Where paths join, its counts must agree. If it is real or nil on some of them, it is *mixed* from
// there on, and a flag must tell at run time.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/IRBuilder.h"

#include <functional>

namespace objcfast {

/// What an instruction does with it.
enum class Role { Looks, Retains, Releases, Owns, HandsOver, Escapes };

struct References {
  int Count = 1;
  int Owned = 0; ///< How many of them the ownership analysis would take for the function's own.

  bool operator==(const References &) const = default;
};

/// What it may be at one point. It is none of these where no path has led yet.
struct State {
  bool MayBeVirtual = false, MayBeNil = false, MayBeReal = false;
  References Held{}; ///< If it is virtual.

  [[nodiscard]] bool isMixed() const { return MayBeVirtual && (MayBeNil || MayBeReal); }
  [[nodiscard]] bool agreesWith(State Other) const {
    return !MayBeVirtual || !Other.MayBeVirtual || Held.Count == Other.Held.Count;
  }
  /// For states that agree.
  [[nodiscard]] State orElse(State Other) const;
  bool operator==(const State &) const = default;
};

struct Life {
  struct Event {
    llvm::Instruction *At;
    /// If not negative, it is on the edge to this successor of the branch in `At`.
    int Successor;
    State Was;
  };
  struct Bequest {
    llvm::Use *Heir;
    State Was;
    bool IsStillNeeded; ///< Under another name too, which rules a virtual heir out.
  };

  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> Live; ///< At their start.
  llvm::SmallVector<Event> Births;
  llvm::SmallVector<Event> Virtual; ///< The other users that may find it virtual.
  llvm::SmallVector<Event> Deaths;  ///< The releases among them that are the last.
  llvm::SmallVector<Event> Mixings; ///< The edges on which it becomes mixed with something real.
  llvm::SmallVector<Bequest> Bequests;
};

struct Subject {
  using Test = bool (*)(const llvm::Instruction &);

  explicit Subject(llvm::Instruction &Origin, Test IsDisturbedBy = nullptr)
      : Origin(&Origin), IsDisturbedBy(IsDisturbedBy) {}

  llvm::Instruction *Origin;
  State Initial{.MayBeVirtual = true};
  /// Other instructions that need it to be real.
  Test IsDisturbedBy;
  /// Whether the block runs often enough for a flag to pay. If empty, none does.
  std::function<bool(const llvm::BasicBlock &)> IsWarm;
  /// Its uses by phis that take over its references, and so may be virtual too.
  llvm::SmallVector<llvm::Use *> Heirs;
  /// The other uses of it, and of addresses within it.
  llvm::SmallVector<llvm::Use *> Uses;
  /// For each of their users but the phis.
  llvm::SmallDenseMap<const llvm::Instruction *, Role, 8> Roles;
};

Life follow(const Subject &Followed);

/// Gives each birth on an edge a block of its own. Returns false if all have one.
bool splitEdges(const Life &Found);

/// The same address within what has been born.
llvm::Value *rebase(llvm::Value *Address, const llvm::Instruction &Origin, llvm::Value *Born,
                    llvm::IRBuilderBase &Builder);

/// Has the uses that are not virtual read what the births store in the variable.
void useWhatIsBorn(const Subject &Followed, const Life &Found, llvm::AllocaInst &Variable);

} // namespace objcfast
