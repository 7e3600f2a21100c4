// Builds the AST nodes that the rewriter puts in. It changes no existing node, and adds its
// declarations to no scope, so the user's code cannot find or clash with them.

#pragma once

#include "Rewrite/Rules.h"
#include "clang/AST/OperationKinds.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTConsumer;
class CompoundStmt;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace objcfast {

class Builder {
public:
  /// `CodeGen` is given the variables that the builder defines.
  Builder(clang::ASTContext &Context, clang::ASTConsumer &CodeGen);

  /// A call with the type and location of `Send`, which shares its operands.
  clang::Expr *call(clang::ObjCMessageExpr &Send, const Decision &Choice);

  /// An equivalent of `Send` that Clang's own matching of [[X alloc] init] cannot see into.
  clang::Expr *conceal(clang::ObjCMessageExpr &Send);

  /// A copy of `Body` that starts with a local variable annotated as opted out.
  clang::CompoundStmt *markOptedOut(clang::CompoundStmt &Body, clang::DeclContext &Owner);

  /// The variable through which compiled code reaches a class.
  clang::VarDecl &classReference(const clang::ObjCInterfaceDecl &Class);

private:
  [[nodiscard]] clang::QualType typeOf(ValueKind Kind) const;
  clang::FunctionDecl &declaration(const EntryPoint &Entry);
  clang::VarDecl &externalVariable(const llvm::Twine &Name, clang::QualType Type);
  clang::Expr *receiver(const clang::ObjCMessageExpr &Send);
  clang::Expr *reference(clang::ValueDecl &Declaration, clang::SourceLocation Where);
  clang::Expr *cast(clang::Expr *Value, clang::QualType Type, clang::CastKind Kind);
  clang::Expr *convert(clang::Expr *Value, clang::QualType Type);
  clang::Expr *thenEvaluate(clang::Expr *Value, clang::Expr *Ignored);

  clang::ASTContext &Context;
  clang::ASTConsumer &CodeGen;
  clang::DeclContext *ExternC;
  llvm::DenseMap<const EntryPoint *, clang::FunctionDecl *> Functions;
  llvm::StringMap<clang::VarDecl *> ClassReferences;
};

} // namespace objcfast
