// Makes selectors of one name equal.
//
// A name has one record for each image and each list of types, and Foundation forwards a message by
// those types. So a SEL stays the record that it is while it is passed and stored, and is exchanged
// for a value that stands for its name only where the program looks at the address.
//
//   a == b        =>   key(a) == key(b)
//   (void *)a     =>   (void *)identity(a)

#pragma once

#include "Rewrite/Builder.h"
#include "Rewrite/Edits.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class BinaryOperator;
class CallExpr;
class CastExpr;
class Stmt;
} // namespace clang

namespace objcfast {

/// The structure that a SEL points to in C and C++.
inline constexpr llvm::StringLiteral SelectorTag = "objc_selector";

class SelectorRewriter {
public:
  SelectorRewriter(clang::ASTContext &Context, Builder &Build, Edits &Changes)
      : Context(Context), Build(Build), Changes(Changes) {}

  /// Changes the operands of `S`, if it looks at a selector's address.
  void visit(clang::Stmt &S);

private:
  void visitBinary(clang::BinaryOperator &Operator);
  void visitCast(clang::CastExpr &Cast);
  void visitRead(clang::Expr &Place);
  void visitCall(clang::CallExpr &Call);
  void visitFormatted(clang::Stmt &Call, const clang::Decl *Callee,
                      llvm::ArrayRef<clang::Expr *> Variadic);

  [[nodiscard]] bool mayVary(const clang::Expr &Value) const;
  void replace(clang::Stmt &Parent, const clang::Expr *Old, clang::Expr *New);
  void useIdentity(clang::Stmt &Parent, clang::Expr *Operand);
  void pointToIdentity(clang::Expr &Pointer);
  clang::Expr *key(clang::Expr *Value);
  clang::Expr *identity(clang::Expr *Value);
  clang::Expr *identityInPlaceOf(clang::Expr *Place);
  clang::Expr *passThrough(llvm::StringRef Function, clang::Expr *Value);
  clang::Expr *ownCast(clang::Expr *Value, clang::QualType Type);

  clang::ASTContext &Context;
  Builder &Build;
  Edits &Changes;
  /// Nodes that were put in here. The walk comes to them too.
  llvm::DenseSet<const clang::Stmt *> Own;
};

} // namespace objcfast
