// The only place that tells versions of Clang apart.

#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/Version.h"

namespace objcfast {

/// Computes each layout that the code generator will ask for. Clang remembers them.
inline void layOut(const clang::ASTContext &Context, const clang::ObjCInterfaceDecl &Class) {
  Context.getASTObjCInterfaceLayout(&Class);
#if CLANG_VERSION_MAJOR == 19
  if (const clang::ObjCImplementationDecl *Implementation = Class.getImplementation())
    Context.getASTObjCImplementationLayout(Implementation);
#endif
}

} // namespace objcfast
