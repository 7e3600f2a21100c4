// Shows the code generator each class in a form for which it emits the right metadata, and leaves
// markers for what only a pass can mend. docs/clang-faults.md lists the faults.

#pragma once

#include "Rewrite/BitFields.h"
#include "Rewrite/Builder.h"
#include "Rewrite/Edits.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class ObjCCategoryDecl;
class ObjCContainerDecl;
class ObjCImplDecl;
class ObjCIvarDecl;
class ObjCMethodDecl;
} // namespace clang

namespace objcfast {

class ClassCures {
public:
  ClassCures(clang::ASTContext &Context, Builder &Build, Edits &Changes)
      : Context(Context), Build(Build), Changes(Changes), BitFields(Context) {}

  /// Code that names the class or the ivar will be generated.
  void noteUse(const clang::ObjCInterfaceDecl &Class);
  void noteUse(clang::ObjCIvarDecl &Ivar);

  /// Code is generated next, for these declarations among others. Its uses have been noted.
  void prepare(llvm::ArrayRef<clang::Decl *> Declarations);

  /// The code that was held back is generated next.
  void finish() { BitFields.settle(/*AtEndOfFile=*/true); }

private:
  void prepareImplementation(clang::ObjCImplDecl &Implementation);
  void prepareIvars(clang::ObjCInterfaceDecl &Class);
  void listProtocolsOfExtensions(clang::ObjCInterfaceDecl &Class);
  void listPropertiesOfProtocols(const clang::ObjCImplDecl &Implementation);
  void unlistDirectMembers(clang::ObjCImplDecl &Implementation);
  void setListed(clang::NamedDecl &Member, bool Listed);
  void assignSymbols(clang::ObjCImplDecl &Implementation);
  void claimDirectSymbols(const clang::ObjCContainerDecl &Container);
  void applySymbol(clang::ObjCMethodDecl &Method);

  clang::ASTContext &Context;
  Builder &Build;
  Edits &Changes;
  BitFieldLayouts BitFields;
  llvm::DenseSet<const clang::Decl *> Seen;
  llvm::StringMap<const clang::ObjCMethodDecl *> MethodsBySymbol;
  /// For each method whose symbol another has: a category whose name sets it apart.
  llvm::DenseMap<const clang::ObjCMethodDecl *, clang::ObjCCategoryDecl *> MadeUpCategories;
};

} // namespace objcfast
