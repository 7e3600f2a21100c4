#include "Rewrite/ClassCures.h"

#include "Model/Markers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace objcfast {
namespace {

/// The @interface of a class, with its extensions, or of a category. The first is the main one.
SmallVector<ObjCContainerDecl *> interfacesOf(const ObjCImplDecl &Implementation) {
  if (const auto *Category = dyn_cast<ObjCCategoryImplDecl>(&Implementation))
    return {Category->getCategoryDecl()};
  auto *Class = const_cast<ObjCInterfaceDecl *>(Implementation.getClassInterface());
  SmallVector<ObjCContainerDecl *> Interfaces{Class};
  llvm::append_range(Interfaces, Class->known_extensions());
  return Interfaces;
}

/// With those that they inherit.
llvm::SetVector<const ObjCProtocolDecl *> protocolsOf(const ObjCContainerDecl &Interface) {
  llvm::SetVector<const ObjCProtocolDecl *> Protocols;
  const auto Add = [&](const auto &Adopted) {
    for (const ObjCProtocolDecl *Protocol : Adopted)
      if (Protocol->hasDefinition())
        Protocols.insert(Protocol->getDefinition());
  };
  if (const auto *Class = dyn_cast<ObjCInterfaceDecl>(&Interface))
    Add(Class->all_referenced_protocols());
  else
    Add(cast<ObjCCategoryDecl>(Interface).protocols());
  for (size_t Next = 0; Next < Protocols.size(); ++Next)
    Add(Protocols[Next]->protocols());
  return Protocols;
}

ObjCPropertyDecl *copyInto(ObjCContainerDecl &Interface, const ObjCPropertyDecl &Property) {
  auto *Copy = ObjCPropertyDecl::Create(
      Interface.getASTContext(), &Interface, Property.getLocation(), Property.getIdentifier(),
      Property.getAtLoc(), Property.getLParenLoc(), Property.getType(),
      Property.getTypeSourceInfo(), Property.getPropertyImplementation());
  Copy->setPropertyAttributes(Property.getPropertyAttributes());
  Copy->setGetterName(Property.getGetterName());
  Copy->setSetterName(Property.getSetterName());
  Copy->setGetterMethodDecl(Property.getGetterMethodDecl());
  Copy->setSetterMethodDecl(Property.getSetterMethodDecl());
  return Copy;
}

/// As Clang spells it. With colons written as underscores, -a:b: and -a_b: are spelt alike.
std::string symbolOf(const ObjCMethodDecl &Method, const ObjCCategoryDecl *Category) {
  std::string Name = Method.getSelector().getAsString();
  std::replace(Name.begin(), Name.end(), ':', '_');
  return ((Method.isClassMethod() ? "_c_" : "_i_") + Method.getClassInterface()->getName() + "_" +
          (Category ? Category->getName() : "") + "_" + Name)
      .str();
}

std::string displayName(const ObjCMethodDecl &Method) {
  return ((Method.isClassMethod() ? "+[" : "-[") + Method.getClassInterface()->getName() + " " +
          Method.getSelector().getAsString() + "]")
      .str();
}

/// One that the class does not list.
ObjCCategoryDecl *makeUpCategory(ObjCInterfaceDecl &Class, const Twine &Name) {
  ASTContext &Context = Class.getASTContext();
  ObjCCategoryDecl *Listed = Class.getCategoryListRaw();
  auto *Category = ObjCCategoryDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {}, {},
                                            &Context.Idents.get(Name.str()), &Class, nullptr);
  Class.setCategoryListRaw(Listed);
  return Category;
}

} // namespace

void ClassCures::noteUse(const ObjCInterfaceDecl &Class) {
  if (!Seen.insert(Class.hasDefinition() ? Class.getDefinition() : &Class).second)
    return;
  // Clang must find our weak declaration of a class before it makes its own.
  SmallVector<std::string> WeakAncestors;
  for (const ObjCInterfaceDecl *Each = &Class; Each; Each = Each->getSuperClass()) {
    if (!Each->isWeakImported())
      continue;
    Build.classReference(*Each);
    if (Each != &Class)
      WeakAncestors.push_back(Each->getNameAsString());
  }
  if (!WeakAncestors.empty())
    Build.leaveMarker(marker::WeakAncestors, Class.getName(), WeakAncestors);
}

void ClassCures::noteUse(ObjCIvarDecl &Ivar) {
  noteUse(*Ivar.getContainingInterface());
  if (Ivar.isBitField())
    BitFields.require(*Ivar.getContainingInterface());
}

void ClassCures::prepare(ArrayRef<Decl *> Declarations) {
  for (Decl *D : Declarations) {
    if (auto *Implementation = dyn_cast<ObjCImplDecl>(D)) {
      prepareImplementation(*Implementation);
    } else if (auto *Alias = dyn_cast<ObjCCompatibleAliasDecl>(D)) {
      noteUse(*Alias->getClassInterface());
    } else {
      // Methods come before their @implementation.
      if (auto *Owner = dyn_cast<ObjCImplDecl>(D->getDeclContext()))
        assignSymbols(*Owner);
      applySymbol(cast<ObjCMethodDecl>(*D));
    }
  }
  BitFields.settle(/*AtEndOfFile=*/false);
}

void ClassCures::prepareImplementation(ObjCImplDecl &Implementation) {
  ObjCInterfaceDecl &Class = *Implementation.getClassInterface();
  noteUse(Class);
  assignSymbols(Implementation);
  for (ObjCMethodDecl *Method : Implementation.methods())
    applySymbol(*Method);
  if (isa<ObjCImplementationDecl>(Implementation)) {
    prepareIvars(Class);
    listProtocolsOfExtensions(Class);
  }
  listPropertiesOfProtocols(Implementation);
  unlistDirectMembers(Implementation);
}

void ClassCures::prepareIvars(ObjCInterfaceDecl &Class) {
  unsigned Index = 0;
  for (ObjCIvarDecl *Ivar = Class.all_declared_ivar_begin(); Ivar;
       Ivar = Ivar->getNextIvar(), ++Index) {
    const unsigned Bits = Ivar->getMaxAlignment();
    if (Ivar->isBitField())
      BitFields.require(Class);
    else if (Bits && Bits > Context.getTypeAlign(Ivar->getType()))
      Build.leaveMarker(
          marker::AlignedIvar, Class.getName(),
          {std::to_string(Index), std::to_string(llvm::Log2_32(Bits / Context.getCharWidth()))});
  }
}

void ClassCures::listProtocolsOfExtensions(ObjCInterfaceDecl &Class) {
  const SmallVector<ObjCProtocolDecl *> Own(Class.protocols()),
      All(Class.all_referenced_protocols());
  if (All.size() == Own.size())
    return;
  SmallVector<SourceLocation> Places(Class.protocol_locs());
  Places.resize(All.size());
  Changes.make([&Class, &Context = Context, Own, All, Places](bool Made) {
    const auto &List = Made ? All : Own;
    Class.setProtocolList(List.data(), List.size(), Places.data(), Context);
  });
}

/// Clang lists only those that are synthesised or @dynamic, so the others are declared again.
void ClassCures::listPropertiesOfProtocols(const ObjCImplDecl &Implementation) {
  const SmallVector<ObjCContainerDecl *> Interfaces = interfacesOf(Implementation);
  llvm::DenseSet<std::pair<const IdentifierInfo *, unsigned>> Listed;
  const auto IsNew = [&](const ObjCPropertyDecl &Property) {
    return Listed.insert({Property.getIdentifier(), Property.isClassProperty()}).second;
  };
  for (const ObjCContainerDecl *Interface : Interfaces)
    for (const ObjCPropertyDecl *Property : Interface->properties())
      IsNew(*Property);
  for (const ObjCPropertyImplDecl *Implemented : Implementation.property_impls())
    if (isa<ObjCProtocolDecl>(Implemented->getPropertyDecl()->getDeclContext()))
      IsNew(*Implemented->getPropertyDecl());
  for (const ObjCProtocolDecl *Protocol : protocolsOf(*Interfaces.front()))
    for (const ObjCPropertyDecl *Property : Protocol->properties())
      if (IsNew(*Property))
        setListed(*copyInto(*Interfaces.front(), *Property), true);
}

/// A direct method takes no _cmd, so a send must never find it. In a category, Clang would crash
/// while listing it.
void ClassCures::unlistDirectMembers(ObjCImplDecl &Implementation) {
  SmallVector<NamedDecl *> Direct;
  for (ObjCMethodDecl *Method : Implementation.methods())
    if (Method->isDirectMethod())
      Direct.push_back(Method);
  for (const ObjCContainerDecl *Interface : interfacesOf(Implementation))
    for (ObjCPropertyDecl *Property : Interface->properties())
      if (Property->isDirectProperty())
        Direct.push_back(Property);
  for (NamedDecl *Member : Direct)
    setListed(*Member, false);

  // A synthesised property lists its accessors again, if they have bodies. Their declarations
  // have none.
  const auto IsWritten = [](const ObjCMethodDecl *Accessor) {
    return Accessor && Accessor->isDirectMethod() && Accessor->hasBody();
  };
  for (ObjCPropertyImplDecl *Each : Implementation.property_impls()) {
    if (IsWritten(Each->getGetterMethodDecl()))
      Changes.make(Each->getGetterMethodDecl(), Each->getPropertyDecl()->getGetterMethodDecl(),
                   [Each](ObjCMethodDecl *Getter) { Each->setGetterMethodDecl(Getter); });
    if (IsWritten(Each->getSetterMethodDecl()))
      Changes.make(Each->getSetterMethodDecl(), Each->getPropertyDecl()->getSetterMethodDecl(),
                   [Each](ObjCMethodDecl *Setter) { Each->setSetterMethodDecl(Setter); });
  }
}

void ClassCures::setListed(NamedDecl &Member, bool Listed) {
  Changes.make([&Member, Listed](bool Made) {
    DeclContext &Container = *Member.getLexicalDeclContext();
    // Removal expects the table of names to be up to date.
    (void)Container.lookup(Member.getDeclName());
    if (Made == Listed)
      Container.addDecl(&Member);
    else
      Container.removeDecl(&Member);
  });
}

/// Clang finds a method's function by its symbol, and so would give two methods one body.
void ClassCures::assignSymbols(ObjCImplDecl &Implementation) {
  if (!Seen.insert(&Implementation).second)
    return;
  ObjCInterfaceDecl &Class = *Implementation.getClassInterface();
  claimDirectSymbols(Class);
  for (const ObjCCategoryDecl *Category : Class.known_categories())
    claimDirectSymbols(*Category);
  claimDirectSymbols(Implementation);

  SmallVector<std::string> Symbols;
  for (const ObjCMethodDecl *Method : Implementation.methods()) {
    const bool IsDirect = Method->isDirectMethod();
    Symbols.push_back(symbolOf(*Method, IsDirect ? nullptr : Method->getCategory()));
    if (IsDirect || MethodsBySymbol.try_emplace(Symbols.back(), Method).second)
      continue;
    ObjCCategoryDecl *Apart = makeUpCategory(Class, Twine(MadeUpCategories.size() + 1));
    MadeUpCategories[Method] = Apart;
    Symbols.back() = symbolOf(*Method, Apart);
  }
  if (!Symbols.empty())
    Build.leaveMarker(marker::Methods, Class.getName(), Symbols);
}

/// Other files call a direct method by its symbol, which therefore cannot change.
void ClassCures::claimDirectSymbols(const ObjCContainerDecl &Container) {
  for (const ObjCMethodDecl *Method : Container.methods()) {
    if (!Method->isDirectMethod() || !Seen.insert(Method).second)
      continue;
    const auto [Entry, IsNew] = MethodsBySymbol.try_emplace(symbolOf(*Method, nullptr), Method);
    if (IsNew || displayName(*Entry->second) == displayName(*Method))
      continue;
    DiagnosticsEngine &Diagnostics = Context.getDiagnostics();
    Diagnostics.Report(Method->getLocation(),
                       Diagnostics.getCustomDiagID(
                           DiagnosticsEngine::Error,
                           "Clang gives the direct method %0 the same symbol as %1, '%2'; rename "
                           "one of them, or do not make this one direct"))
        << displayName(*Method) << displayName(*Entry->second) << Entry->first();
  }
}

void ClassCures::applySymbol(ObjCMethodDecl &Method) {
  if (DeclContext *Apart = MadeUpCategories.lookup(&Method))
    Changes.make(Method.getDeclContext(), Apart,
                 [&Method](DeclContext *Owner) { Method.setDeclContext(Owner); });
}

} // namespace objcfast
