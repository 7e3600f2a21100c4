#include "Rewrite/BitFields.h"

#include "Rewrite/ClangVersions.h"

using namespace clang;

namespace objcfast {
namespace {

bool inheritsPrivateIvars(const ObjCInterfaceDecl &Class) {
  for (ObjCInterfaceDecl *Above = Class.getSuperClass(); Above; Above = Above->getSuperClass())
    for (ObjCIvarDecl *Ivar = Above->all_declared_ivar_begin(); Ivar; Ivar = Ivar->getNextIvar())
      if (!isa<ObjCInterfaceDecl>(Ivar->getDeclContext()) || Ivar->getSynthesize())
        return true;
  return false;
}

} // namespace

void BitFieldLayouts::require(ObjCInterfaceDecl &Class) {
  Classes.insert(Class.getDefinition());
  IsRequiredNow = true;
}

void BitFieldLayouts::settle(bool AtEndOfFile) {
  if (!std::exchange(IsRequiredNow, false) && !AtEndOfFile)
    return;
  SmallVector<ObjCInterfaceDecl *> Affected;
  for (ObjCInterfaceDecl *Class : Classes)
    if (inheritsPrivateIvars(*Class))
      Affected.push_back(Class);
  // Dropping a layout may drop those of the subclasses, so all go first.
  for (ObjCInterfaceDecl *Class : Affected)
    Context.ResetObjCLayout(Class);
  for (ObjCInterfaceDecl *Class : Affected) {
    TypeSourceInfo *Superclass = Class->getSuperClassTInfo();
    Class->setSuperClass(publicView(Class->getSuperClass()));
    layOut(Context, *Class);
    Class->setSuperClass(Superclass);
  }
}

/// A class in no scope, with the ivars that the @interfaces of `Class` and its ancestors declare.
TypeSourceInfo *BitFieldLayouts::publicView(const ObjCInterfaceDecl *Class) {
  if (!Class)
    return nullptr;
  if (TypeSourceInfo *Known = PublicViews.lookup(Class))
    return Known;
  auto *View = ObjCInterfaceDecl::Create(Context, Context.getTranslationUnitDecl(), {},
                                         Class->getIdentifier(), nullptr, nullptr);
  View->startDefinition();
  View->setSuperClass(publicView(Class->getSuperClass()));
  if (Class->hasAttrs())
    View->setAttrs(Class->getAttrs());
  for (const ObjCIvarDecl *Ivar : Class->ivars()) {
    auto *Copy = ObjCIvarDecl::Create(Context, View, {}, {}, Ivar->getIdentifier(), Ivar->getType(),
                                      nullptr, Ivar->getAccessControl(), Ivar->getBitWidth());
    if (Ivar->hasAttrs())
      Copy->setAttrs(Ivar->getAttrs());
    View->addHiddenDecl(Copy);
  }
  return PublicViews[Class] = Context.getTrivialTypeSourceInfo(Context.getObjCInterfaceType(View));
}

} // namespace objcfast
