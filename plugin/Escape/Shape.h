// What must be known of a class for its instances to be kept as plain values.
#pragma once

#include "Model/Guard.h"

namespace objcfast {

struct Shape {
  llvm::StringRef Obstacle; ///< Why its instances must be allocated. If set, the rest is not.
  llvm::StringRef Name;
  ClassLayout Layout{};
  /// The offsets of the ivars that its destructors release, in their order.
  llvm::SmallVector<uint64_t> StrongIvars;
  /// They vouch for the offset of every ivar.
  llvm::SmallVector<Expectation> Sizes;
  /// It vouches that releasing those ivars is all that the last release would do.
  Expectation Dealloc{};
};

Shape shapeOf(llvm::StringRef Class, const MethodTable &Methods);

/// Whether the guard expects of its receiver a method that this class is known not to have.
bool expectsOtherMethod(const Guard &Test, llvm::StringRef Class, const MethodTable &Methods);

/// The offset of an address within an object, if the layouts of its classes tell it.
std::optional<uint64_t> offsetWithin(const llvm::Value &Object, const llvm::Value &Address,
                                     const MethodTable &Methods);

} // namespace objcfast
