#include "Rewrite/Rewriter.h"

#include "Model/OptOut.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprObjC.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Module.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace objcfast {
namespace {

bool hasOptOutAnnotation(const Decl &D) {
  return llvm::any_of(D.specific_attrs<AnnotateAttr>(),
                      [](const AnnotateAttr *A) { return A->getAnnotation() == OptOutName; });
}

bool isOptedOut(const Decl &D) {
  for (const Decl *Scope = &D; Scope; Scope = cast_or_null<Decl>(Scope->getDeclContext()))
    if (hasOptOutAnnotation(*Scope))
      return true;
  return false;
}

/// A function defined in a class does, unless its body is a try block.
bool reachesConsumerByItself(const Decl &Member) {
  const auto *Function = dyn_cast<FunctionDecl>(&Member);
  return Function &&
         (Function->isFromASTFile() || !isa_and_nonnull<CXXTryStmt>(Function->getBody()));
}

} // namespace

/// One call of `rewrite`. It goes from the outside in, so [[X alloc] init] is seen as a pair.
class Rewriter::Walk {
public:
  explicit Walk(Rewriter &Owner) : Owner(Owner), Context(Owner.Context), Allowed(Owner.Allowed) {}

  void run(Decl &Root) {
    enqueue(&Root);
    while (!Declarations.empty()) {
      Decl *D = Declarations.pop_back_val();
      const size_t ChangesBefore = Owner.Changes.size();
      visitDeclaration(*D);
      if (isa<ObjCImplDecl, ObjCMethodDecl, ObjCCompatibleAliasDecl>(D))
        ObjCDeclarations.push_back(D);
      while (!Statements.empty())
        visitParts(*Statements.pop_back_val());
      if (const auto *Global = dyn_cast<VarDecl>(D); Global && Global->getType().isConstQualified())
        Constants.emplace_back(Global, ChangesBefore);
    }
    for (const auto &[Constant, ChangesBefore] : Constants)
      if (Owner.Changes.size() != ChangesBefore)
        Owner.ChangedConstants.insert(Constant);
    Owner.Cures.prepare(ObjCDeclarations);
  }

private:
  void enqueue(Decl *D) {
    if (Seen.insert(D).second)
      Declarations.push_back(D);
  }

  /// Looks inside a node that cannot itself be replaced.
  void descend(const Stmt *S) {
    if (S)
      Statements.push_back(const_cast<Stmt *>(S));
  }

  void visitSlot(Stmt *&Slot) {
    if (Stmt *New = Slot ? replacementFor(*Slot) : nullptr)
      Owner.Changes.assign(Slot, New);
  }

  /// Returns what should stand in place of `S`, or null. Either way, its parts will be visited.
  Expr *replacementFor(Stmt &S) {
    if (auto *Send = dyn_cast<ObjCMessageExpr>(&S))
      return replaceSend(*Send);
    if (auto *Opaque = dyn_cast<OpaqueValueExpr>(&S))
      return Rebound.lookup(Opaque);
    if (auto *Default = dyn_cast<CXXDefaultArgExpr>(&S)) {
      Expr *New = replacementFor(*Default->getExpr());
      return New ? CXXDefaultArgExpr::Create(Context, Default->getUsedLocation(),
                                             Default->getParam(), New, Default->getUsedContext())
                 : nullptr;
    }
    if (auto *Default = dyn_cast<CXXDefaultInitExpr>(&S)) {
      Expr *New = replacementFor(*Default->getExpr());
      return New ? CXXDefaultInitExpr::Create(Context, Default->getUsedLocation(),
                                              Default->getField(), Default->getUsedContext(), New)
                 : nullptr;
    }
    descend(&S);
    return nullptr;
  }

  Expr *replaceSend(ObjCMessageExpr &Send) {
    const Decision Choice = decide(Send, Context, Allowed);
    Owner.Notes.record(Send, Choice);
    if (const ObjCMessageExpr &First = Choice.Entry ? *Choice.FirstSend : Send;
        First.getReceiverKind() == ObjCMessageExpr::Class)
      Owner.Cures.noteUse(*First.getReceiverInterface());
    if (Choice.Entry) {
      Expr *Call = Owner.Build.call(Send, Choice);
      descend(Call);
      return Call;
    }
    descend(&Send);
    // No option turns off Clang's own objc_alloc_init.
    if (Context.getLangOpts().ObjCRuntime.shouldUseRuntimeFunctionForCombinedAllocInit() &&
        isAlloc(Send) && Send.getType()->isObjCObjectPointerType())
      return Owner.Build.conceal(Send);
    return nullptr;
  }

  void visitParts(Stmt &S) {
    Owner.Selectors.visit(S);
    if (auto *Ivar = dyn_cast<ObjCIvarRefExpr>(&S))
      Owner.Cures.noteUse(*Ivar->getDecl());
    if (auto *Bridge = dyn_cast<ObjCBridgedCastExpr>(&S))
      visitBridge(*Bridge);
    if (auto *Pseudo = dyn_cast<PseudoObjectExpr>(&S))
      return visitPropertySyntax(*Pseudo);
    if (auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
      // The children are the captures and then the body, which may be a template.
      for (Stmt *&Capture : Lambda->children())
        if (Capture != Lambda->getBody())
          visitSlot(Capture);
      return enqueueIfUnannounced(*Lambda->getCallOperator());
    }
    if (auto *Group = dyn_cast<DeclStmt>(&S)) {
      for (Decl *Local : Group->decls())
        visitLocal(*Local);
      return;
    }
    // The operand of co_await, its first child, is repeated inside the second.
    for (Stmt *&Child : llvm::drop_begin(S.children(), isa<CoroutineSuspendExpr>(S) ? 1 : 0))
      visitSlot(Child);
    visitNonChildren(S);
  }

  /// The optimiser takes a variable whose value is released for a strong one, which owns all that
  /// it ever holds. A C pointer does not, and Clang emits the same code for both.
  void visitBridge(ObjCBridgedCastExpr &Bridge) {
    Expr *Pointer = Bridge.getSubExpr();
    if (Bridge.getBridgeKind() == OBC_BridgeTransfer && Pointer->getType()->isPointerType() &&
        !isa<CallExpr, ObjCMessageExpr>(Pointer->IgnoreParenCasts()))
      Owner.Changes.assign<Stmt>(*Bridge.child_begin(), Owner.Build.launder(Pointer));
  }

  /// Visits the code that runs for `S` but is not among its children.
  void visitNonChildren(Stmt &S) {
    if (auto *Reference = dyn_cast<DeclRefExpr>(&S)) {
      if (Owner.ChangedConstants.contains(Reference->getDecl()))
        enqueue(Reference->getDecl());
      enqueueIfUnannounced(*Reference->getDecl());
    } else if (auto *Member = dyn_cast<MemberExpr>(&S)) {
      enqueueIfUnannounced(*Member->getMemberDecl());
    } else if (auto *Block = dyn_cast<BlockExpr>(&S)) {
      enqueue(Block->getBlockDecl());
      for (const BlockDecl::Capture &Capture : Block->getBlockDecl()->captures())
        descend(Capture.getCopyExpr());
    } else if (auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
      enqueueIfUnannounced(*Construct->getConstructor());
    } else if (auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&S)) {
      enqueueIfUnannounced(*Inherited->getConstructor());
    } else if (auto *List = dyn_cast<InitListExpr>(&S)) {
      descend(List->getArrayFiller());
    } else if (auto *List = dyn_cast<CXXParenListInitExpr>(&S)) {
      descend(List->getArrayFiller());
    } else if (auto *Loop = dyn_cast<ArrayInitLoopExpr>(&S)) {
      descend(Loop->getCommonExpr()->getSourceExpr());
    } else if (auto *Captured = dyn_cast<CapturedStmt>(&S)) {
      descend(Captured->getCapturedStmt());
    } else if (auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S)) {
      visitArraySizes(Size->getTypeOfArgument());
    } else if (isa<ExplicitCastExpr, CompoundLiteralExpr, VAArgExpr>(S)) {
      visitArraySizes(cast<Expr>(S).getType());
    }
  }

  /// Property syntax binds each operand to an opaque value, whose source cannot be changed. So a
  /// send there needs a new opaque value, in every place that mentions the old one.
  void visitPropertySyntax(PseudoObjectExpr &Pseudo) {
    for (Stmt *&Step : llvm::drop_begin(Pseudo.children())) {
      auto *Old = dyn_cast<OpaqueValueExpr>(Step);
      if (Expr *Source = Old ? replacementFor(*Old->getSourceExpr()) : nullptr) {
        auto *New = new (Context) OpaqueValueExpr(
            Old->getLocation(), Old->getType(), Old->getValueKind(), Old->getObjectKind(), Source);
        New->setIsUnique(Old->isUnique());
        Rebound[Old] = New;
      }
      visitSlot(Step);
    }
  }

  void visitArraySizes(QualType Written) {
    while (!Written.isNull() && Written->isVariablyModifiedType()) {
      const Type *Current = Written.getTypePtr();
      if (const auto *Array = dyn_cast<VariableArrayType>(Current))
        descend(Array->getSizeExpr());
      if (const auto *TypeOf = dyn_cast<TypeOfExprType>(Current))
        return descend(TypeOf->getUnderlyingExpr());
      if (const auto *Array = dyn_cast<ArrayType>(Current))
        Written = Array->getElementType();
      else if (const QualType Plain = Current->getLocallyUnqualifiedSingleStepDesugaredType();
               Plain.getTypePtr() != Current)
        Written = Plain;
      else
        Written = Current->getPointeeType();
    }
  }

  /// The consumer is not told of lambdas, one of which may be written inside a type, nor of the
  /// functions that Sema defines. They are found through their uses.
  void enqueueIfUnannounced(ValueDecl &Used) {
    auto *Function = dyn_cast<FunctionDecl>(&Used);
    if (!Function)
      return;
    auto *Method = dyn_cast<CXXMethodDecl>(Function);
    if (Method && Method->getParent()->isLambda() && !isa<CXXConstructorDecl>(Method))
      Function = Method->getParent()->getLambdaCallOperator();
    else if (Function->isTrivial() || !(Function->isImplicit() || Function->isDefaulted()))
      return;
    if (Function->doesThisDeclarationHaveABody() && Owner.SeenFunctions.insert(Function).second)
      enqueue(Function);
  }

  void visitDeclaration(Decl &D) {
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl>(D)) {
      for (Decl *Member : cast<DeclContext>(D).decls()) {
        if (auto *Friend = dyn_cast<FriendDecl>(Member); Friend && Friend->getFriendDecl())
          Member = Friend->getFriendDecl();
        if (!isa<CXXRecordDecl>(D) || !reachesConsumerByItself(*Member))
          Declarations.push_back(Member);
        // Only at the top level does an @implementation bring its methods along.
        if (auto *Implementation = dyn_cast<ObjCImplDecl>(Member))
          llvm::append_range(Declarations, Implementation->methods());
      }
      return;
    }
    if (auto *Import = dyn_cast<ImportDecl>(&D))
      return visitModule(*Import->getImportedModule());
    if (!isa<FunctionDecl, ObjCMethodDecl, BlockDecl, VarDecl, ObjCImplementationDecl>(D) ||
        D.isTemplated())
      return;
    Allowed.OptedOut = isOptedOut(D);
    if (auto *Function = dyn_cast<FunctionDecl>(&D))
      visitFunction(*Function);
    else if (auto *Method = dyn_cast<ObjCMethodDecl>(&D))
      visitMethodOrBlock(*Method);
    else if (auto *Block = dyn_cast<BlockDecl>(&D))
      visitMethodOrBlock(*Block);
    else if (auto *Class = dyn_cast<ObjCImplementationDecl>(&D))
      visitInitializers(Class->inits());
    else
      visitLocal(D);
  }

  /// Importing a header module generates its variables, which never reach the consumer.
  void visitModule(Module &Imported) {
    if (Imported.isNamedModule() || !Owner.SeenModules.insert(&Imported).second)
      return;
    llvm::append_range(Declarations, Context.getModuleInitializers(&Imported));
    for (Module *Part : Imported.submodules())
      if (!Part->IsExplicit)
        visitModule(*Part);
  }

  void visitFunction(FunctionDecl &Function) {
    if (!Function.doesThisDeclarationHaveABody())
      return;
    if (Allowed.OptedOut && !hasOptOutAnnotation(Function))
      Function.addAttr(AnnotateAttr::CreateImplicit(Context, OptOutName, nullptr, 0));
    for (const ParmVarDecl *Parameter : Function.parameters())
      visitArraySizes(Parameter->getOriginalType());
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      visitInitializers(Constructor->inits());
    descend(Function.getBody());
  }

  template <typename MethodOrBlock> void visitMethodOrBlock(MethodOrBlock &D) {
    auto *Body = cast_or_null<CompoundStmt>(D.getBody());
    if (Body && Allowed.OptedOut)
      Owner.Changes.make(Body, Owner.Build.markOptedOut(*Body, D),
                         [&D](CompoundStmt *Value) { D.setBody(Value); });
    for (const ParmVarDecl *Parameter : D.parameters())
      visitArraySizes(Parameter->getOriginalType());
    descend(D.getBody());
  }

  void visitInitializers(llvm::iterator_range<CXXCtorInitializer **> Initializers) {
    for (CXXCtorInitializer *&Old : Initializers) {
      Expr *Value = replacementFor(*Old->getInit());
      if (!Value)
        continue;
      // A replaced value is a scalar, so it initialises a member. It has no setter.
      const auto Remake = [&](auto *Member) {
        return new (Context) CXXCtorInitializer(Context, Member, Old->getMemberLocation(),
                                                Old->getLParenLoc(), Value, Old->getRParenLoc());
      };
      Owner.Changes.assign(Old, Old->isMemberInitializer() ? Remake(Old->getMember())
                                                           : Remake(Old->getIndirectMember()));
    }
  }

  void visitLocal(Decl &D) {
    if (isa<CXXRecordDecl>(D))
      enqueue(&D);
    if (auto *Typedef = dyn_cast<TypedefNameDecl>(&D))
      visitArraySizes(Typedef->getUnderlyingType());
    auto *Variable = dyn_cast<VarDecl>(&D);
    if (!Variable)
      return;
    visitArraySizes(Variable->getType());
    if (Stmt *Value = Variable->getInit() ? replacementFor(*Variable->getInit()) : nullptr) {
      Variable->ensureEvaluatedStmt(); // Otherwise a later evaluation would move the slot.
      Owner.Changes.assign(*Variable->getInitAddress(), Value);
    }
  }

  Rewriter &Owner;
  ASTContext &Context;
  Policy Allowed;
  SmallVector<Decl *, 8> Declarations, ObjCDeclarations;
  SmallVector<Stmt *, 32> Statements;
  llvm::SmallPtrSet<const Decl *, 8> Seen;
  llvm::DenseMap<const OpaqueValueExpr *, OpaqueValueExpr *> Rebound;
  SmallVector<std::pair<const VarDecl *, size_t>, 2> Constants;
};

void Rewriter::rewrite(Decl &D) { Walk(*this).run(D); }

} // namespace objcfast
