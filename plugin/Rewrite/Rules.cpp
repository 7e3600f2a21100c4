#include "Rewrite/Rules.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprObjC.h"
#include <array>

using namespace clang;

namespace objcfast {
namespace {

bool hasSelector(const ObjCMessageExpr &Send, StringRef Name) {
  const Selector Sel = Send.getSelector();
  const unsigned Arguments = Name.consume_back(":") ? 1 : 0;
  return Sel.getNumArgs() == Arguments && Sel.getNameForSlot(0) == Name;
}

bool isDirect(const ObjCMessageExpr &Send) {
  return Send.getMethodDecl() && Send.getMethodDecl()->isDirectMethod();
}

bool consumesReceiver(const ObjCMessageExpr &Send, const ASTContext &Context) {
  return Context.getLangOpts().ObjCAutoRefCount && Send.getMethodDecl() &&
         Send.getMethodDecl()->hasAttr<NSConsumesSelfAttr>();
}

bool consumesArgument(const ObjCMessageExpr &Send, const ASTContext &Context) {
  return Context.getLangOpts().ObjCAutoRefCount && Send.getMethodDecl() &&
         llvm::any_of(Send.getMethodDecl()->parameters(),
                      [](const ParmVarDecl *Param) { return Param->hasAttr<NSConsumedAttr>(); });
}

/// [block retain] has the type of the block, though the method is declared to return an object.
bool isBlockAsInstancetype(const Expr &Value) {
  const auto *Send = dyn_cast<ObjCMessageExpr>(&Value);
  return Send && Send->getType()->isBlockPointerType() && Send->getMethodDecl() &&
         Send->getMethodDecl()->getReturnType()->isObjCObjectPointerType();
}

bool isKind(const Expr &Value, ValueKind Kind, const ASTContext &Context) {
  const QualType Type = Value.getType();
  if (!Value.isPRValue())
    return false;
  switch (Kind) {
  case ValueKind::None:
    return Type->isVoidType();
  case ValueKind::Object:
    return Type->isObjCObjectPointerType() || isBlockAsInstancetype(Value);
  case ValueKind::Selector:
    return Type->isObjCSelType();
  case ValueKind::Bool:
    return Type->isIntegerType() && !Type->isBitIntType() && Context.getTypeSize(Type) == 8;
  }
  llvm_unreachable("unknown kind of value");
}

/// The conditions that every rule shares.
Decision decidePlainly(const ObjCMessageExpr &Send, const EntryPoint &Entry,
                       const ASTContext &Context) {
  if (isSentToSuper(Send))
    return Decision::keep("it is sent to super, and the call would start the lookup at self");
  if (isDirect(Send))
    return Decision::keep("the method is direct");
  if (!isKind(Send, Entry.Result, Context))
    return Decision::keep("the method has an unusual result type");
  if (Send.getNumArgs() != Send.getSelector().getNumArgs() ||
      (Entry.Argument != ValueKind::None && !isKind(*Send.getArg(0), Entry.Argument, Context)))
    return Decision::keep("the method has unusual parameters");
  if (consumesReceiver(Send, Context) || consumesArgument(Send, Context))
    return Decision::keep("the method consumes its receiver or argument");
  return Decision::call(Entry, Send);
}

/// [Cls alloc], [Cls new]
Decision decideForClass(const ObjCMessageExpr &Send, const EntryPoint &Entry,
                        const ASTContext &Context) {
  const Expr *Receiver = Send.getInstanceReceiver();
  if (Receiver && !Receiver->getType()->isObjCClassType())
    return Decision::keep("the receiver is neither a class name nor of type Class");
  return decidePlainly(Send, Entry, Context);
}

/// Whether the value is null, whatever else its evaluation does.
bool isCertainlyNull(const Expr *Value, const ASTContext &Context) {
  for (;;) {
    Value = Value->IgnoreParenNoopCasts(Context);
    const auto *Cast = dyn_cast<CastExpr>(Value);
    const auto *Binary = dyn_cast<BinaryOperator>(Value);
    if (Cast && Cast->getCastKind() == CK_NullToPointer)
      return true;
    if (!Binary || (!Binary->isCommaOp() && Binary->getOpcode() != BO_Assign))
      break;
    Value = Binary->getRHS();
  }
  Expr::EvalResult Result;
  return Value->EvaluateAsRValue(Result, Context) && Result.Val.isLValue() &&
         Result.Val.isNullPointer();
}

/// [Cls allocWithZone:nil]
Decision decideAllocWithZone(const ObjCMessageExpr &Send, const EntryPoint &Entry,
                             const ASTContext &Context) {
  const Decision Plain = decideForClass(Send, Entry, Context);
  const Expr *Zone = Send.getArg(0);
  if (!Plain.Entry)
    return Plain;
  if (!Zone->isPRValue() || !Zone->getType()->isPointerType() || !isCertainlyNull(Zone, Context))
    return Decision::keep("the zone is not a constant null pointer");
  return Plain;
}

/// Whether `Receiver` is the result of `Alloc`, with the reference that `Alloc` returned, if any.
bool handsOver(const Expr *Receiver, const ObjCMessageExpr &Alloc, const ASTContext &Context) {
  unsigned References = 0;
  while (const auto *Cast = dyn_cast<CastExpr>(Receiver->IgnoreParens())) {
    if (Cast->getCastKind() == CK_ARCConsumeObject)
      ++References;
    else if (!llvm::is_contained({CK_NoOp, CK_BitCast, CK_CPointerToObjCPointerCast},
                                 Cast->getCastKind()))
      return false;
    Receiver = Cast->getSubExpr();
  }
  return Receiver->IgnoreParens() == &Alloc &&
         References == (Context.getLangOpts().ObjCAutoRefCount ? 1 : 0);
}

/// [[Cls alloc] init]
Decision decideAllocInit(const ObjCMessageExpr &Send, const EntryPoint &Entry,
                         const ASTContext &Context) {
  const Expr *Receiver = Send.getInstanceReceiver();
  const auto *Alloc = Receiver ? dyn_cast<ObjCMessageExpr>(Receiver->IgnoreParenCasts()) : nullptr;
  if (!Alloc || !isAlloc(*Alloc))
    return Decision::notMine();
  if (!decideForClass(*Alloc, entry::Alloc, Context).Entry)
    return Decision::keep("the 'alloc' before it cannot be rewritten");
  if (isDirect(Send))
    return Decision::keep("the method is direct");
  if (!isKind(Send, Entry.Result, Context))
    return Decision::keep("the method has an unusual result type");
  if (!handsOver(Receiver, *Alloc, Context) ||
      (Context.getLangOpts().ObjCAutoRefCount && !consumesReceiver(Send, Context)))
    return Decision::keep("it does not simply take over what 'alloc' returns");
  return Decision::call(Entry, *Alloc);
}

/// [object retain]
Decision decideRetain(const ObjCMessageExpr &Send, const EntryPoint &Entry,
                      const ASTContext &Context) {
  const Expr *Receiver = Send.getInstanceReceiver();
  const auto *Load = Receiver ? dyn_cast<CastExpr>(Receiver->IgnoreParens()) : nullptr;
  if (Load && Load->getCastKind() == CK_LValueToRValue &&
      Load->getSubExpr()->getType().getObjCLifetime() == Qualifiers::OCL_Weak)
    return Decision::keep("Clang loads and retains a weak variable in one call");
  return decidePlainly(Send, Entry, Context);
}

struct Rule {
  llvm::StringLiteral Selector;
  const EntryPoint *Entry;
  Decision (*Decide)(const ObjCMessageExpr &, const EntryPoint &, const ASTContext &);
  bool ClangHasIt;
  llvm::StringLiteral Because;
};

constexpr llvm::StringLiteral ToClass = "the receiver is a class";
constexpr llvm::StringLiteral ToAny = "the call serves any receiver";

constexpr std::array<Rule, 11> Rules{{
    {"alloc", &entry::Alloc, decideForClass, true, ToClass},
    {"allocWithZone:", &entry::AllocWithZone, decideAllocWithZone, true,
     "the receiver is a class and the zone is null"},
    {"init", &entry::AllocInit, decideAllocInit, true,
     "it follows 'alloc', which the call does too"},
    {"retain", &entry::Retain, decideRetain, true, ToAny},
    {"release", &entry::Release, decidePlainly, true, ToAny},
    {"autorelease", &entry::Autorelease, decidePlainly, true, ToAny},
    {"new", &entry::New, decideForClass, false, ToClass},
    {"class", &entry::Class, decidePlainly, false, ToAny},
    {"self", &entry::Self, decidePlainly, false, ToAny},
    {"isKindOfClass:", &entry::IsKindOfClass, decidePlainly, false, ToAny},
    {"respondsToSelector:", &entry::RespondsToSelector, decidePlainly, false, ToAny},
}};

/// The call could reach the file's own function, perhaps from inside that function.
bool isShadowed(const EntryPoint &Entry, const ASTContext &Context) {
  const auto Found = Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Entry.Name));
  return llvm::any_of(Found, [](const NamedDecl *Named) {
    const auto *Function = dyn_cast<FunctionDecl>(Named);
    return Function ? Function->isDefined() || Function->isStatic() : isa<VarDecl>(Named);
  });
}

} // namespace

bool isSentToSuper(const ObjCMessageExpr &Send) {
  return Send.getReceiverKind() == ObjCMessageExpr::SuperClass ||
         Send.getReceiverKind() == ObjCMessageExpr::SuperInstance;
}

bool isAlloc(const ObjCMessageExpr &Send) { return hasSelector(Send, "alloc"); }

Decision decide(const ObjCMessageExpr &Send, const ASTContext &Context, const Policy &Allowed) {
  const auto *Match =
      llvm::find_if(Rules, [&](const Rule &Each) { return hasSelector(Send, Each.Selector); });
  if (Match == Rules.end())
    return Decision::notMine();
  const Decision Choice = Match->Decide(Send, *Match->Entry, Context);
  if (!Choice.isMine())
    return Choice;
  if (Allowed.OptedOut)
    return Decision::keep("the function is marked objcfast-off");
  if (!Allowed.ConvertMessages)
    return Decision::keep("-fno-objc-convert-messages-to-runtime-calls is given");
  if (Allowed.ClangRulesOnly && !Match->ClangHasIt)
    return Decision::keep("rules=clang is given, and Clang has no such rule");
  if (!Choice.Entry)
    return Choice;
  if (isShadowed(*Choice.Entry, Context))
    return Decision::keep("this file has its own definition of the entry point");
  return {Choice.Entry, Choice.FirstSend, Match->Because};
}

} // namespace objcfast
