#include "Rewrite/Recorder.h"

#include "Model/Attributes.h"
#include "Model/Foundation.h"
#include "Model/Markers.h"
#include "Rewrite/Builder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprObjC.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace objcfast {
namespace {

/// Whether the accessor, if it is synthesised, is one load or store of the instance variable.
bool isPlainAccessor(const ObjCMethodDecl &Method, const ObjCPropertyDecl *Property) {
  if (!Property)
    return false;
  switch (Property->getSetterKind()) {
  case ObjCPropertyDecl::Assign:
    // ARC takes an object property with no ownership of its own to be strong.
    return !Property->isAtomic() || !Property->getType()->isObjCRetainableType() ||
           Property->getType().getObjCLifetime() == Qualifiers::OCL_ExplicitNone ||
           !Method.getASTContext().getLangOpts().ObjCAutoRefCount;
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
  // With no more of Foundation than its root class, such a method is the program's own override.
  const IdentifierInfo &Telltale = Method.getASTContext().Idents.get(foundation::TelltaleClass);
  const bool HasFoundation = Telltale.getFETokenInfo() || Telltale.isFromAST();
  return Owner && foundation::owns(Owner->getName()) &&
         (HasFoundation || !foundation::isRootClass(Owner->getName()));
}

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
  return foundation::mayWellBeTagged(Class->getName());
}

} // namespace

void Recorder::record(const ObjCMessageExpr &Send, const Decision &Choice) {
  const ObjCMethodDecl *Method = Send.getMethodDecl();
  Hints &Known = BySelector[Send.getSelector().getAsString()];
  if (Method && SeenMethods.insert(Method).second)
    recordMethod(*Method, Known);
  Known.IsFoundations &= Method != nullptr;
  Known.MayBeTagged |= mayWellBeTagged(Send);
  if (!KeepVerdicts || !Choice.isMine())
    return;
  const PresumedLoc Where = Context.getSourceManager().getPresumedLoc(Send.getExprLoc());
  if (Where.isValid())
    Found.Verdicts.push_back({Where.getFilename(), Where.getLine(), Where.getColumn(),
                              Send.getSelector().getAsString(),
                              Choice.Entry ? Choice.Entry->Name : "", Choice.Reason});
}

void Recorder::recordMethod(const ObjCMethodDecl &Method, Hints &Known) {
  const bool IsFoundations = isFoundations(Method);
  Known.IsFoundations &= IsFoundations;
  if (const ObjCInterfaceDecl *Class = Method.getClassInterface())
    Known.Declarers.insert((Method.isInstanceMethod() ? "-" : "+") + Class->getNameAsString());
  const ObjCPropertyDecl *Property = Method.isPropertyAccessor() && Method.isInstanceMethod()
                                         ? Method.findPropertyDecl(/*CheckOverrides=*/false)
                                         : nullptr;
  // Foundation's properties, such as length and hash, are mostly computed.
  if (IsFoundations || !isPlainAccessor(Method, Property))
    return;
  Known.IsAtomic |= Property->isAtomic();
  Known.Property = Property->isReadOnly()                                  ? attribute::ReadOnly
                   : Property->getSetterKind() == ObjCPropertyDecl::Assign ? attribute::Assign
                                                                           : attribute::Strong;
}

void Recorder::leaveMarkers(Builder &Build) const {
  if (!Found.KindOfLTO.empty())
    Build.leaveMarker(marker::PreparesForLTO, Found.KindOfLTO, {});
  if (!Found.WantsOptimizer)
    return;
  if (Found.GeneratesProfile)
    Build.leaveMarker(marker::GeneratesProfile, "", {});
  if (!Found.Profile.empty())
    Build.leaveMarker(marker::UsesProfile, llvm::toHex(Found.Profile), {});
  std::vector<std::string> ForFunctions;
  if (Context.getLangOpts().ObjCAutoRefCount)
    ForFunctions.push_back(attribute::UsesARC.str());
  if (!Context.getLangOpts().CPlusPlus)
    ForFunctions.push_back(attribute::IsC.str());
  Build.leaveMarker(marker::Optimize, "", ForFunctions);
  for (const auto &[Selector, Known] : BySelector) {
    std::vector<std::string> Details;
    auto AddIf = [&](bool Holds, StringRef Name, StringRef Value = "") {
      if (Holds)
        Details.push_back((Name + "=" + Value).str());
    };
    AddIf(!Known.Property.empty(), attribute::Property, Known.Property);
    AddIf(Known.IsAtomic, attribute::Atomic);
    AddIf(Known.IsFoundations, attribute::Foundation);
    AddIf(Known.MayBeTagged, attribute::MayBeTagged);
    AddIf(!Known.Declarers.empty(), attribute::Declared, llvm::join(Known.Declarers, ","));
    Build.leaveMarker(marker::Send, Selector, Details);
  }
}

} // namespace objcfast
