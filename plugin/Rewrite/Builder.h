// Builds the AST nodes that the rewriter puts in. It changes no existing node, and adds its
// declarations to no scope, so the user's code cannot find or clash with them.

#pragma once

#include "Rewrite/Rules.h"
#include "clang/AST/OperationKinds.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTConsumer;
class CompoundStmt;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace objcfast {

/// What a function of the runtime may do to the program's memory.
enum class Effects : std::uint8_t { None, Reads, Any };

class Builder {
public:
  /// `CodeGen` is given the variables that the builder defines.
  Builder(clang::ASTContext &Context, clang::ASTConsumer &CodeGen);

  /// A call with the type and location of `Send`, which shares its operands.
  clang::Expr *call(clang::ObjCMessageExpr &Send, const Decision &Choice);

  /// An equivalent of `Send` that Clang's own matching of [[X alloc] init] cannot see into.
  clang::Expr *conceal(clang::ObjCMessageExpr &Send);

  /// The same pointer, by way of an integer, so that the IR does not show where it was read from.
  clang::Expr *launder(clang::Expr *Pointer);

  /// A copy of `Body` that starts with a local variable annotated as opted out.
  clang::CompoundStmt *markOptedOut(clang::CompoundStmt &Body, clang::DeclContext &Owner);

  /// The variable through which compiled code reaches a class.
  clang::VarDecl &classReference(const clang::ObjCInterfaceDecl &Class);

  /// Leaves a fact in the IR. See Model/Markers.h.
  void leaveMarker(llvm::StringRef Kind, llvm::StringRef Subject,
                   llvm::ArrayRef<std::string> Details);

  /// A function of the runtime.
  clang::FunctionDecl &function(llvm::StringRef Name, clang::QualType Result,
                                llvm::ArrayRef<clang::QualType> Parameters, Effects Has);

  clang::Expr *callee(clang::FunctionDecl &Function, clang::SourceLocation Where);
  clang::Expr *call(clang::FunctionDecl &Function, llvm::ArrayRef<clang::Expr *> Arguments,
                    clang::SourceLocation Where, clang::SourceLocation End);
  clang::Expr *cast(clang::Expr *Value, clang::QualType Type, clang::CastKind Kind);
  clang::Expr *addressOf(clang::Expr *Place);
  clang::Expr *dereference(clang::Expr *Pointer);
  clang::Expr *load(clang::Expr *Place);
  /// A place that holds the value.
  clang::Expr *temporary(clang::Expr *Value);

private:
  [[nodiscard]] clang::QualType typeOf(ValueKind Kind) const;
  clang::Expr *zero(clang::SourceLocation Where);
  void defineWeakly(clang::VarDecl &Variable, clang::Expr *Value);
  clang::VarDecl &externalVariable(const llvm::Twine &Name, clang::QualType Type);
  clang::Expr *receiver(const clang::ObjCMessageExpr &Send);
  clang::Expr *reference(clang::ValueDecl &Declaration, clang::SourceLocation Where);
  clang::Expr *convert(clang::Expr *Value, clang::QualType Type);
  clang::Expr *thenEvaluate(clang::Expr *Value, clang::Expr *Ignored);

  clang::ASTContext &Context;
  clang::ASTConsumer &CodeGen;
  clang::DeclContext *ExternC;
  llvm::StringMap<clang::FunctionDecl *> Functions;
  llvm::StringMap<clang::VarDecl *> ClassReferences;
};

} // namespace objcfast
