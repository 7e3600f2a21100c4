// The classes and methods that a module knows: its own, from the metadata that Clang emitted for
// them, and other files' from their offers.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

#include <deque>
#include <optional>

namespace objcfast {

/// Named metadata: the module has been given all of the program that bears on its sends.
inline constexpr llvm::StringLiteral IsLinked = "objcfast.linked";

/// A class, or its metaclass.
struct ClassSide {
  llvm::StringRef Name;
  bool IsMeta;

  /// As hints spell it: "-View" or "+View".
  static ClassSide parse(llvm::StringRef Text) { return {Text.drop_front(), Text.front() == '+'}; }
  [[nodiscard]] std::string spell() const { return (IsMeta ? "+" : "-") + Name.str(); }

  /// The name that Clang gives the method, unless it is in a category.
  [[nodiscard]] std::string symbolFor(llvm::StringRef Selector) const;
};

struct ClassFacts {
  llvm::StringRef Superclass;
  /// Of its own ivars, if the runtime puts those straight after the superclass's last word.
  std::optional<uint64_t> OwnSize;
  /// By variable: the offsets among its own ivars.
  llvm::SmallMapVector<llvm::StringRef, uint64_t, 4> IvarOffsets;
};

/// Where a class's ivars will be, unless its root class is not the usual one.
struct ClassLayout {
  llvm::GlobalVariable *Reference; ///< The variable that holds the class.
  uint64_t Start;                  ///< What the runtime adds to each offset that Clang emitted.
  uint64_t InstanceSize;
};

struct Method {
  ClassSide Owner;
  llvm::GlobalVariable *Selector;
  llvm::Function *Body;       ///< Another file's may be only a declaration.
  llvm::GlobalVariable *List; ///< Null for another file's.
  bool IsInCategory;
};

/// Where _cmd is among a method's arguments. Self is just before it.
inline unsigned commandIndex(bool ReturnsInMemory) { return ReturnsInMemory ? 2 : 1; }

inline llvm::Argument *commandOf(const llvm::Function &Body) {
  return Body.getArg(commandIndex(Body.hasStructRetAttr()));
}

inline llvm::Argument *selfOf(const llvm::Function &Body) {
  return Body.getArg(commandIndex(Body.hasStructRetAttr()) - 1);
}

class MethodTable {
public:
  explicit MethodTable(llvm::Module &M);

  const std::deque<Method> &all() const { return Methods; }
  llvm::ArrayRef<const Method *> named(llvm::StringRef Selector) const;
  const Method *withBody(const llvm::Function &F) const { return ByBody.lookup(&F); }
  const Method *withSymbol(llvm::StringRef Symbol) const { return BySymbol.lookup(Symbol); }

  /// The method that a send to exactly this class finds, as far as this module can tell.
  const Method *resolve(ClassSide Class, llvm::StringRef Selector) const;

  /// Follows only the superclass links that this module knows.
  bool descendsFrom(llvm::StringRef Class, llvm::StringRef Ancestor) const;

  bool hasSubclass(llvm::StringRef Class) const { return Superclasses.contains(Class); }

  auto classNames() const { return llvm::make_first_range(Classes); }

  /// Null, or empty, unless this module knows the class.
  const ClassFacts *factsOf(llvm::StringRef Class) const;
  llvm::StringRef superclassOf(llvm::StringRef Class) const;

  /// Whether this module knows the class and all its ancestors but the root class.
  bool definesLineage(llvm::StringRef Class) const;

  std::optional<ClassLayout> layoutOf(llvm::StringRef Class) const;

  /// What the runtime will store in an ivar's offset variable, if its class has this layout.
  std::optional<std::pair<uint64_t, ClassLayout>>
  offsetIn(const llvm::GlobalVariable &Variable) const;

  bool isLinked() const { return M.getNamedMetadata(IsLinked); }

private:
  void add(const Method &Found);
  void readOffer(const llvm::Function &Offer);
  void readList(llvm::Constant *List, ClassSide Owner, bool IsInCategory);

  llvm::Module &M;
  std::deque<Method> Methods;
  llvm::StringMap<llvm::SmallVector<const Method *, 1>> ByName;
  llvm::DenseMap<const llvm::Function *, const Method *> ByBody;
  llvm::StringMap<const Method *> BySymbol;
  llvm::DenseMap<std::tuple<llvm::StringRef, llvm::StringRef, char>, const Method *> ByOwner;
  llvm::MapVector<llvm::StringRef, ClassFacts> Classes;
  llvm::DenseSet<llvm::StringRef> Superclasses;
};

/// The name and types in a selector record; empty if the value is not one.
llvm::StringRef selectorName(const llvm::Value *Record);
llvm::StringRef selectorTypes(const llvm::Value *Record);

/// The class that a value is, if it was loaded from a reference that cannot be null.
std::optional<llvm::StringRef> referencedClass(const llvm::Value *V);

/// The class from whose superclass field a value was loaded.
std::optional<llvm::StringRef> superclassOwner(const llvm::Value *V);

} // namespace objcfast
