#include "Rewrite/Selectors.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprObjC.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace objcfast {
namespace {

/// In C and C++ a SEL is a pointer to a structure that only a runtime defines.
bool isSelector(QualType Type) {
  if (Type->isObjCSelType())
    return true;
  const RecordDecl *Record =
      Type->isPointerType() ? Type->getPointeeType()->getAsRecordDecl() : nullptr;
  return Record && Record->getName() == SelectorTag && !Record->getDefinition();
}

bool holdsSelector(QualType Type) {
  const QualType Element(Type->getBaseElementTypeUnsafe(), 0);
  const RecordDecl *Record = Element->getAsRecordDecl();
  if (!Record || !Record->getDefinition())
    return isSelector(Element);
  const auto Holds = [](const auto &Part) { return holdsSelector(Part.getType()); };
  const auto *Class = dyn_cast<CXXRecordDecl>(Record->getDefinition());
  return llvm::any_of(llvm::make_pointee_range(Record->getDefinition()->fields()), Holds) ||
         (Class && llvm::any_of(Class->bases(), Holds));
}

/// An integer or a pointer as which a stored selector can be read.
bool isOtherWord(QualType Type, const ASTContext &Context) {
  return (Type->isIntegralType(Context) || Type->isAnyPointerType()) && !isSelector(Type) &&
         Context.getTypeSize(Type) == Context.getTypeSize(Context.VoidPtrTy);
}

/// Looks through conversions from one pointer to another.
Expr *beforePointerCasts(Expr *Value) {
  for (;;) {
    const auto *Cast = dyn_cast<CastExpr>(Value);
    if (!isa<ParenExpr>(Value) &&
        !(Cast && llvm::is_contained({CK_BitCast, CK_NoOp}, Cast->getCastKind())))
      return Value;
    Value = cast<Expr>(*Value->child_begin());
  }
}

/// Void if the value is not a pointer.
QualType originalPointee(Expr *Pointer, const ASTContext &Context) {
  const QualType Type = beforePointerCasts(Pointer)->getType();
  return Type->isPointerType() ? Type->getPointeeType() : Context.VoidTy;
}

bool isMemberOfUnion(const Expr &Place) {
  const auto *Member = dyn_cast<MemberExpr>(Place.IgnoreParens());
  const auto *Field = Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  return Field && Field->getParent()->isUnion();
}

/// NSValue compares and hashes the bytes that it is given.
bool boxesSelector(const ObjCMessageExpr &Send) {
  const auto *Type = Send.getNumArgs() == 2
                         ? dyn_cast<ObjCEncodeExpr>(Send.getArg(1)->IgnoreParenCasts())
                         : nullptr;
  return Type && isSelector(Type->getEncodedType()) &&
         llvm::is_contained(
             {"valueWithBytes:objCType:", "initWithBytes:objCType:", "value:withObjCType:"},
             Send.getSelector().getAsString());
}

} // namespace

void SelectorRewriter::visit(Stmt &S) {
  if (auto *Cast = dyn_cast<CastExpr>(&S)) {
    visitCast(*Cast);
  } else if (auto *Operator = dyn_cast<BinaryOperator>(&S)) {
    visitBinary(*Operator);
  } else if (auto *Call = dyn_cast<CallExpr>(&S)) {
    visitCall(*Call);
  } else if (auto *Send = dyn_cast<ObjCMessageExpr>(&S)) {
    if (boxesSelector(*Send))
      pointToIdentity(*Send->getArg(0));
    visitFormatted(
        S, Send->getMethodDecl(),
        ArrayRef(Send->getArgs(), Send->getNumArgs()).drop_front(Send->getSelector().getNumArgs()));
  } else if (auto *List = dyn_cast<InitListExpr>(&S)) {
    if (List->getInitializedFieldInUnion() && List->getNumInits() == 1)
      useIdentity(S, List->getInit(0));
  }
}

void SelectorRewriter::visitBinary(BinaryOperator &Operator) {
  Expr *Left = Operator.getLHS(), *Right = Operator.getRHS();
  // Another member may be read. libc++ hashes a pointer so.
  if (Operator.getOpcode() == BO_Assign && isMemberOfUnion(*Left))
    return useIdentity(Operator, Right);
  if (!Operator.isComparisonOp() || !Left->getType()->isPointerType() ||
      !Right->getType()->isPointerType())
    return;
  if (!Operator.isEqualityOp()) {
    useIdentity(Operator, Left);
    return useIdentity(Operator, Right);
  }
  const auto IsSelector = [](Expr *Side) {
    return isSelector(Side->getType()) || isSelector(beforePointerCasts(Side)->getType());
  };
  if ((IsSelector(Left) || IsSelector(Right)) && mayVary(*Left) && mayVary(*Right)) {
    replace(Operator, Left, key(Left));
    replace(Operator, Right, key(Right));
  }
}

void SelectorRewriter::visitCast(CastExpr &Cast) {
  if (Own.contains(&Cast))
    return;
  Expr *Operand = Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    if (isOtherWord(Cast.getType(), Context))
      visitRead(*Operand->IgnoreParens());
    return;
  case CK_LValueToRValueBitCast:
    if (isSelector(Operand->getType()) && !isSelector(Cast.getType()) && !Own.contains(Operand))
      replace(Cast, Operand, identityInPlaceOf(Operand));
    return;
  case CK_BitCast:
  case CK_PointerToIntegral:
  case CK_CPointerToObjCPointerCast:
    if (!isSelector(Cast.getType()))
      useIdentity(Cast, Operand);
    return;
  default:
    return;
  }
}

/// *(uintptr_t *)&selector, reinterpret_cast<uintptr_t &>(selector)
void SelectorRewriter::visitRead(Expr &Place) {
  if (auto *Through = dyn_cast<UnaryOperator>(&Place); Through && Through->getOpcode() == UO_Deref)
    return pointToIdentity(*Through->getSubExpr());
  auto *Cast = dyn_cast<CastExpr>(&Place);
  if (Cast && Cast->getCastKind() == CK_LValueBitCast &&
      isSelector(Cast->getSubExpr()->getType()) && !Own.contains(Cast->getSubExpr()))
    replace(*Cast, Cast->getSubExpr(), identityInPlaceOf(Cast->getSubExpr()));
}

void SelectorRewriter::visitCall(CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee)
    return;
  if (Callee->isVariadic() && Call.getNumArgs() > Callee->getNumParams())
    return visitFormatted(
        Call, Callee,
        ArrayRef(Call.getArgs(), Call.getNumArgs()).drop_front(Callee->getNumParams()));
  if (Call.getNumArgs() < 3)
    return;
  const unsigned Kind = Callee->getMemoryFunctionKind();
  const auto Pointee = [&](unsigned Index) { return originalPointee(Call.getArg(Index), Context); };
  if (Kind == Builtin::BImemcmp || Kind == Builtin::BIbcmp) {
    // The C++ library compares ranges of pointers so.
    if (holdsSelector(Pointee(0)) || holdsSelector(Pointee(1))) {
      const QualType Bytes = Context.getPointerType(Context.VoidTy.withConst());
      replace(Call, Call.getCallee(),
              Build.callee(Build.function("objcfast_selector_memcmp", Context.IntTy,
                                          {Bytes, Bytes, Context.getSizeType()}, Effects::Reads),
                           Call.getExprLoc()));
    }
  } else if (Kind == Builtin::BImemcpy || Kind == Builtin::BImemmove) {
    Expr::EvalResult Size;
    if (isOtherWord(Pointee(0), Context) && Call.getArg(2)->EvaluateAsInt(Size, Context) &&
        Size.Val.getInt() == Context.getTypeSizeInChars(Context.VoidPtrTy).getQuantity())
      pointToIdentity(*Call.getArg(1));
  }
}

/// %p takes a selector with no cast.
void SelectorRewriter::visitFormatted(Stmt &Call, const Decl *Callee, ArrayRef<Expr *> Variadic) {
  if (Callee && Callee->hasAttr<FormatAttr>())
    for (Expr *Argument : Variadic)
      useIdentity(Call, Argument);
}

/// A constant, such as null, is not a selector, and has to stay a constant.
bool SelectorRewriter::mayVary(const Expr &Value) const {
  return !Own.contains(&Value) && !Value.isValueDependent() && !Value.isEvaluatable(Context);
}

void SelectorRewriter::replace(Stmt &Parent, const Expr *Old, Expr *New) {
  Changes.assign(*llvm::find(Parent.children(), Old), static_cast<Stmt *>(New));
}

void SelectorRewriter::useIdentity(Stmt &Parent, Expr *Operand) {
  if (Operand->isPRValue() && isSelector(Operand->getType()) && mayVary(*Operand))
    replace(Parent, Operand, identity(Operand));
}

/// If `Pointer` was converted from a pointer to a selector, points it to a copy of the identity.
void SelectorRewriter::pointToIdentity(Expr &Pointer) {
  Expr *Original = beforePointerCasts(&Pointer);
  if (Original == &Pointer || !isSelector(originalPointee(Original, Context)) ||
      Own.contains(Original))
    return;
  Stmt *Parent = &Pointer;
  while (*Parent->child_begin() != Original)
    Parent = *Parent->child_begin();
  Expr *Copy = Build.addressOf(identityInPlaceOf(Build.dereference(Original)));
  Own.insert(Copy);
  replace(*Parent, Original, Copy);
}

Expr *SelectorRewriter::key(Expr *Value) {
  if (!isa<ObjCSelectorExpr>(Value->IgnoreParens()))
    return passThrough("objcfast_selector_key", Value);
  // The key is the record's first word. As LLVM does not know that loading the image changes it,
  // the load is volatile.
  const QualType Word = Context.getPointerType(Context.getVolatileType(Context.VoidPtrTy));
  return ownCast(Build.load(Build.dereference(ownCast(Value, Word))), Value->getType());
}

Expr *SelectorRewriter::identity(Expr *Value) {
  return passThrough("objcfast_selector_identity", Value);
}

Expr *SelectorRewriter::identityInPlaceOf(Expr *Place) {
  Expr *Copy = Build.temporary(identity(Place->isPRValue() ? Place : Build.load(Place)));
  Own.insert(Copy);
  return Copy;
}

Expr *SelectorRewriter::passThrough(StringRef Function, Expr *Value) {
  const QualType Word = Context.VoidPtrTy;
  return ownCast(Build.call(Build.function(Function, Word, Word, Effects::None),
                            ownCast(Value, Word), Value->getExprLoc(), Value->getEndLoc()),
                 Value->getType());
}

Expr *SelectorRewriter::ownCast(Expr *Value, QualType Type) {
  Expr *Cast = Build.cast(Value, Type, CK_BitCast);
  Own.insert(Cast);
  return Cast;
}

} // namespace objcfast
