#include "Rewrite/Recorder.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprObjC.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace objcfast {
namespace {

/// Whether the accessor, if it is synthesised, is one load or store of the instance variable.
bool isPlainAccessor(const ObjCMethodDecl &Method) {
  if (!Method.isPropertyAccessor() || !Method.isInstanceMethod())
    return false;
  const ObjCPropertyDecl *Property = Method.findPropertyDecl(/*CheckOverrides=*/false);
  if (!Property)
    return false;
  switch (Property->getSetterKind()) {
  case ObjCPropertyDecl::Assign:
    return !Property->isAtomic() || Property->getType()->isScalarType();
  case ObjCPropertyDecl::Retain:
    // Without ARC a retaining setter calls the runtime, and its class is probably built alike.
    return !Property->isAtomic() &&
           (Method.parameters().empty() || Method.getASTContext().getLangOpts().ObjCAutoRefCount);
  case ObjCPropertyDecl::Copy:
    return !Property->isAtomic() && Method.parameters().empty();
  case ObjCPropertyDecl::Weak:
    return false;
  }
  llvm_unreachable("unknown kind of setter");
}

} // namespace

void Recorder::record(const ObjCMessageExpr &Send, const Decision &Choice) {
  const ObjCMethodDecl *Method = Send.getMethodDecl();
  if (Method && !isSentToSuper(Send) && SeenMethods.insert(Method).second)
    recordFacts(*Method);
  if (!KeepVerdicts || !Choice.isMine())
    return;
  const PresumedLoc Where = Context.getSourceManager().getPresumedLoc(Send.getExprLoc());
  if (Where.isValid())
    Found.Verdicts.push_back({Where.getFilename(), Where.getLine(), Where.getColumn(),
                              Send.getSelector().getAsString(),
                              Choice.Entry ? Choice.Entry->Name : "", Choice.Reason});
}

void Recorder::recordFacts(const ObjCMethodDecl &Method) {
  SourceFacts &Facts = Found.Facts;
  const std::string Selector = Method.getSelector().getAsString();
  if (isPlainAccessor(Method)) {
    (Method.parameters().empty() ? Facts.PropertyGetters : Facts.PropertySetters).insert(Selector);
    if (!Method.parameters().empty() &&
        Method.findPropertyDecl(/*CheckOverrides=*/false)->getSetterKind() ==
            ObjCPropertyDecl::Assign)
      Facts.AssigningSetters.insert(Selector);
  }
  if (const ObjCInterfaceDecl *Class = Method.getClassInterface()) {
    auto &Classes = Facts.DeclaringClasses[(Method.isInstanceMethod() ? "-" : "+") + Selector];
    if (!llvm::is_contained(Classes, Class->getName()))
      Classes.emplace_back(Class->getName());
  }
}

} // namespace objcfast
