// Keeps the position of a bit-field ivar the same in every file, and at every point of a file.
//
// The runtime moves ivars by whole words, but a bit-field's place in its byte is compiled in. It
// depends on where the superclass ends, so it changes when Clang sees an ancestor's private ivars.
// Here a class with bit-fields is laid out after only the ivars of its ancestors' @interfaces,
// which every file sees.

#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class ASTContext;
class ObjCInterfaceDecl;
class TypeSourceInfo;
} // namespace clang

namespace objcfast {

class BitFieldLayouts {
public:
  explicit BitFieldLayouts(clang::ASTContext &Context) : Context(Context) {}

  /// Code that depends on the places of the class's bit-fields will be generated.
  void require(clang::ObjCInterfaceDecl &Class);

  /// To be called before code is generated: Sema may have dropped the layouts since the last time.
  void settle(bool AtEndOfFile);

private:
  clang::TypeSourceInfo *publicView(const clang::ObjCInterfaceDecl *Class);

  clang::ASTContext &Context;
  llvm::SetVector<clang::ObjCInterfaceDecl *> Classes;
  llvm::DenseMap<const clang::ObjCInterfaceDecl *, clang::TypeSourceInfo *> PublicViews;
  bool IsRequiredNow = false;
};

} // namespace objcfast
