#include "Rewrite/Builder.h"

#include "Model/ClassSymbols.h"
#include "Model/OptOut.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprObjC.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace objcfast {
namespace {

bool isBoolean(QualType Type) {
  const auto *Enum = Type->getAs<EnumType>();
  return (Enum ? Enum->getDecl()->getIntegerType() : Type)->isBooleanType();
}

} // namespace

Builder::Builder(ASTContext &Context, ASTConsumer &CodeGen)
    : Context(Context), CodeGen(CodeGen), ExternC(Context.getTranslationUnitDecl()) {
  if (Context.getLangOpts().CPlusPlus)
    ExternC = LinkageSpecDecl::Create(Context, ExternC, {}, {}, LinkageSpecLanguageIDs::C,
                                      /*HasBraces=*/true);
}

Expr *Builder::call(ObjCMessageExpr &Send, const Decision &Choice) {
  const EntryPoint &Entry = *Choice.Entry;
  SmallVector<Expr *, 2> Arguments{convert(receiver(*Choice.FirstSend), Context.getObjCIdType())};
  if (Entry.Argument != ValueKind::None)
    Arguments.push_back(convert(Send.getArg(0), typeOf(Entry.Argument)));
  else if (Send.getNumArgs() == 1 && Send.getArg(0)->HasSideEffects(Context))
    Arguments[0] = thenEvaluate(Arguments[0], Send.getArg(0));

  SmallVector<QualType, 2> Parameters{Context.getObjCIdType()};
  if (Entry.Argument != ValueKind::None)
    Parameters.push_back(typeOf(Entry.Argument));
  FunctionDecl &Function = function(Entry.Name, typeOf(Entry.Result), Parameters, Effects::Any);
  // ARC's handling of the result is in casts around the send, which now surround the call.
  return convert(call(Function, Arguments, Send.getExprLoc(), Send.getEndLoc()), Send.getType());
}

Expr *Builder::conceal(ObjCMessageExpr &Send) {
  const SourceLocation Where = Send.getExprLoc();
  return BinaryOperator::Create(Context, zero(Where), &Send, BO_Comma, Send.getType(),
                                Send.getValueKind(), OK_Ordinary, Where, {});
}

Expr *Builder::launder(Expr *Pointer) {
  return cast(cast(Pointer, Context.getUIntPtrType(), CK_PointerToIntegral), Pointer->getType(),
              CK_IntegralToPointer);
}

CompoundStmt *Builder::markOptedOut(CompoundStmt &Body, DeclContext &Owner) {
  const SourceLocation Where = Body.getLBracLoc();
  auto *Marker = VarDecl::Create(Context, &Owner, Where, Where, &Context.Idents.get(OptOutName),
                                 Context.CharTy, nullptr, SC_None);
  Marker->addAttr(AnnotateAttr::CreateImplicit(Context, OptOutName, nullptr, 0, Where));
  Marker->addAttr(NoDebugAttr::CreateImplicit(Context));
  SmallVector<Stmt *> Statements{new (Context) DeclStmt(DeclGroupRef(Marker), Where, Where)};
  llvm::append_range(Statements, Body.body());
  return CompoundStmt::Create(Context, Statements, Body.getStoredFPFeaturesOrDefault(), Where,
                              Body.getRBracLoc());
}

// No expression means "the class X", so this declares the symbol that Clang's own sends load.
// Whichever of us names it first, the module ends up with one global.
VarDecl &Builder::classReference(const ObjCInterfaceDecl &Class) {
  if (VarDecl *Known = ClassReferences.lookup(Class.getName()))
    return *Known;
  const bool Weak = Class.isWeakImported();
  VarDecl &Reference =
      externalVariable((Weak ? symbol::WeakReference : symbol::Reference) + Class.getName(),
                       Context.getObjCClassType());
  ClassReferences[Class.getName()] = &Reference;
  if (!Weak)
    return Reference;

  // Every file that uses a weak class defines its reference.
  VarDecl &Symbol = externalVariable(symbol::Class + Class.getName(), Context.CharTy);
  Symbol.addAttr(WeakAttr::CreateImplicit(Context));
  defineWeakly(Reference, cast(addressOf(reference(Symbol, {})), Reference.getType(),
                               CK_CPointerToObjCPointerCast));
  return Reference;
}

void Builder::leaveMarker(StringRef Kind, StringRef Subject, ArrayRef<std::string> Details) {
  VarDecl &Marker =
      externalVariable(Kind + " " + Subject + " " + llvm::join(Details, " "), Context.IntTy);
  Marker.addAttr(SectionAttr::CreateImplicit(Context, "llvm.metadata"));
  defineWeakly(Marker, zero({}));
}

void Builder::defineWeakly(VarDecl &Variable, Expr *Value) {
  Variable.addAttr(WeakAttr::CreateImplicit(Context));
  Variable.setInit(Value);
  CodeGen.HandleTopLevelDecl(DeclGroupRef(&Variable));
}

QualType Builder::typeOf(ValueKind Kind) const {
  switch (Kind) {
  case ValueKind::None:
    return Context.VoidTy;
  case ValueKind::Object:
    return Context.getObjCIdType();
  case ValueKind::Selector:
    return Context.getObjCSelType();
  case ValueKind::Bool:
    return Context.UnsignedCharTy;
  }
  llvm_unreachable("unknown kind of value");
}

FunctionDecl &Builder::function(StringRef Name, QualType Result, ArrayRef<QualType> Types,
                                Effects Has) {
  if (FunctionDecl *Known = Functions.lookup(Name))
    return *Known;
  auto *Function = FunctionDecl::Create(
      Context, ExternC, SourceLocation(), SourceLocation(), &Context.Idents.get(Name),
      Context.getFunctionType(Result, Types, {}), nullptr, SC_Extern);
  if (Has == Effects::None)
    Function->addAttr(ConstAttr::CreateImplicit(Context));
  else if (Has == Effects::Reads)
    Function->addAttr(PureAttr::CreateImplicit(Context));
  SmallVector<ParmVarDecl *, 2> Parameters;
  for (const QualType Type : Types)
    Parameters.push_back(
        ParmVarDecl::Create(Context, Function, {}, {}, nullptr, Type, nullptr, SC_None, nullptr));
  Function->setParams(Parameters);
  Function->addAttr(VisibilityAttr::CreateImplicit(Context, VisibilityAttr::Default));
  Function->addAttr(NoDebugAttr::CreateImplicit(Context));
  Function->setIsUsed();
  Functions[Name] = Function;
  return *Function;
}

VarDecl &Builder::externalVariable(const Twine &Name, QualType Type) {
  auto *Variable = VarDecl::Create(Context, ExternC, {}, {}, &Context.Idents.get(Name.str()), Type,
                                   nullptr, SC_Extern);
  Variable->addAttr(VisibilityAttr::CreateImplicit(Context, VisibilityAttr::Default));
  Variable->addAttr(NoDebugAttr::CreateImplicit(Context));
  Variable->setIsUsed();
  return *Variable;
}

Expr *Builder::receiver(const ObjCMessageExpr &Send) {
  if (const Expr *Instance = Send.getInstanceReceiver())
    return const_cast<Expr *>(Instance);
  return load(reference(classReference(*Send.getReceiverInterface()), Send.getExprLoc()));
}

Expr *Builder::reference(ValueDecl &Declaration, SourceLocation Where) {
  return DeclRefExpr::Create(Context, {}, {}, &Declaration,
                             /*RefersToEnclosingVariableOrCapture=*/false, Where,
                             Declaration.getType(), VK_LValue);
}

Expr *Builder::cast(Expr *Value, QualType Type, CastKind Kind) {
  return ImplicitCastExpr::Create(Context, Type, Kind, Value, nullptr, VK_PRValue, {});
}

Expr *Builder::callee(FunctionDecl &Function, SourceLocation Where) {
  return cast(reference(Function, Where), Context.getPointerType(Function.getType()),
              CK_FunctionToPointerDecay);
}

Expr *Builder::call(FunctionDecl &Function, ArrayRef<Expr *> Arguments, SourceLocation Where,
                    SourceLocation End) {
  return CallExpr::Create(Context, callee(Function, Where), Arguments, Function.getReturnType(),
                          VK_PRValue, End, {});
}

Expr *Builder::zero(SourceLocation Where) {
  return IntegerLiteral::Create(Context, Context.MakeIntValue(0, Context.IntTy), Context.IntTy,
                                Where);
}

Expr *Builder::addressOf(Expr *Place) {
  return UnaryOperator::Create(Context, Place, UO_AddrOf, Context.getPointerType(Place->getType()),
                               VK_PRValue, OK_Ordinary, Place->getExprLoc(), /*CanOverflow=*/false,
                               {});
}

Expr *Builder::dereference(Expr *Pointer) {
  return UnaryOperator::Create(Context, Pointer, UO_Deref, Pointer->getType()->getPointeeType(),
                               VK_LValue, OK_Ordinary, Pointer->getExprLoc(),
                               /*CanOverflow=*/false, {});
}

Expr *Builder::load(Expr *Place) {
  return cast(Place, Place->getType().getUnqualifiedType(), CK_LValueToRValue);
}

Expr *Builder::temporary(Expr *Value) {
  return new (Context)
      CompoundLiteralExpr(Value->getExprLoc(), Context.getTrivialTypeSourceInfo(Value->getType()),
                          Value->getType(), VK_LValue, Value, /*fileScope=*/false);
}

Expr *Builder::convert(Expr *Value, QualType Type) {
  if (Context.hasSameUnqualifiedType(Value->getType(), Type))
    return Value;
  if (Type->isIntegerType())
    return cast(Value, Type, isBoolean(Type) ? CK_IntegralToBoolean : CK_IntegralCast);
  if (Value->getType()->isBlockPointerType())
    return cast(Value, Type, CK_BlockPointerToObjCPointerCast);
  return cast(Value, Type,
              Type->isBlockPointerType() ? CK_AnyPointerToBlockPointerCast : CK_BitCast);
}

/// Evaluates `Value`, then `Ignored`, and yields `Value`.
Expr *Builder::thenEvaluate(Expr *Value, Expr *Ignored) {
  Expr *Saved = new (Context)
      OpaqueValueExpr(Value->getExprLoc(), Value->getType(), VK_PRValue, OK_Ordinary, Value);
  Expr *Written = BinaryOperator::Create(Context, Value, Ignored, BO_Comma, Value->getType(),
                                         VK_PRValue, OK_Ordinary, Value->getExprLoc(), {});
  return PseudoObjectExpr::Create(Context, Written, {Saved, Ignored}, /*resultIndex=*/0);
}

} // namespace objcfast
