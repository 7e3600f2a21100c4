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

bool isFoundations(const ObjCMethodDecl &Method) {
  const NamedDecl *Owner = Method.getClassInterface();
  if (!Owner)
    Owner = dyn_cast<ObjCProtocolDecl>(Method.getDeclContext());
  return Owner && Owner->getName().starts_with("NS");
}

/// Foundation's short strings, numbers and dates are tagged pointers.
bool mayWellBeTagged(const ObjCMessageExpr &Send) {
  const auto *Type = Send.getReceiverKind() == ObjCMessageExpr::Instance
                         ? Send.getReceiverType()->getAs<ObjCObjectPointerType>()
                         : nullptr;
  if (!Type)
    return false;
  const NamedDecl *Class = Type->getInterfaceDecl();
  if (Type->isObjCQualifiedIdType() && Send.getMethodDecl())
    Class = dyn_cast<ObjCProtocolDecl>(Send.getMethodDecl()->getDeclContext());
  if (!Class)
    return Type->isObjCIdType();
  return llvm::is_contained({"NSObject", "NSCopying", "NSString", "NSValue", "NSNumber", "NSDate"},
                            Class->getName());
}

} // namespace

void Recorder::record(const ObjCMessageExpr &Send, const Decision &Choice) {
  const ObjCMethodDecl *Method = Send.getMethodDecl();
  if (Method && !isSentToSuper(Send) && SeenMethods.insert(Method).second)
    recordFacts(*Method);
  if (mayWellBeTagged(Send))
    Found.Facts.SentToTagged.insert(Send.getSelector().getAsString());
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
  const bool IsFoundations = isFoundations(Method);
  Facts.IsFoundations.try_emplace(Selector, true).first->second &= IsFoundations;
  // Foundation's properties, such as length and hash, are mostly computed.
  if (!IsFoundations && isPlainAccessor(Method)) {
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
