#include "Link/Cures.h"
#include "Model/ClassSymbols.h"
#include "Model/Markers.h"

#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {
namespace {

// See struct objc_class, struct ivar_list and struct objc_ivar in the runtime.
constexpr unsigned IvarListField = 6, EntriesField = 2, FlagsField = 4;
constexpr unsigned AlignmentShift = 3, AlignmentMask = 63;

/// An offset's symbol ends in the ivar's encoding, which lists the fields of a structure that the
/// ivar points to. Returns the symbol as a file without that structure's definition spells it, or
/// nothing if that is no other.
///
///   __objc_ivar_offset_Machine.state.^{State=i}   =>   __objc_ivar_offset_Machine.state.^{State=}
std::string opaqueSpelling(StringRef Symbol) {
  if (!Symbol.starts_with(symbol::IvarOffset))
    return "";
  StringRef Pointee = Symbol.split('.').second.split('.').second.ltrim("rA");
  if (!Pointee.consume_front("^{") && !Pointee.consume_front("^("))
    return "";
  const auto [Tag, Fields] = Pointee.split('=');
  if (Tag == "?" || Fields.size() <= 1)
    return "";
  return (Symbol.drop_back(Fields.size()) + Fields.take_back()).str();
}

/// Serves this file's earlier code, and files that lack the structure's definition.
void defineOpaque(GlobalVariable &Offset, const std::string &OpaqueName) {
  if (GlobalVariable *Opaque = Offset.getParent()->getNamedGlobal(OpaqueName)) {
    Opaque->replaceAllUsesWith(&Offset);
    Opaque->eraseFromParent();
  }
  // Only for a weak alias does every linker make one copy relocation of the two names.
  GlobalAlias::create(GlobalValue::WeakAnyLinkage, OpaqueName, &Offset)
      ->setVisibility(Offset.getVisibility());
}

/// The class's own file may have had the structure's definition or not.
void referToEither(GlobalVariable &Exact, const std::string &OpaqueName) {
  auto *Opaque =
      cast<GlobalVariable>(Exact.getParent()->getOrInsertGlobal(OpaqueName, Exact.getValueType()));
  if (!Opaque->isDeclaration())
    return Exact.replaceAllUsesWith(Opaque);
  SmallVector<Use *> Uses;
  for (GlobalVariable *Spelling : {&Exact, Opaque}) {
    Spelling->setLinkage(GlobalValue::ExternalWeakLinkage);
    append_range(Uses, make_pointer_range(Spelling->uses()));
  }
  for (Use *Each : Uses) {
    IRBuilder<> Builder(cast<Instruction>(Each->getUser()));
    Each->set(Builder.CreateSelect(Builder.CreateIsNotNull(&Exact), &Exact, Opaque));
  }
}

void recordAlignment(Module &M, const Marker &Ivar) {
  const unsigned Index = std::stoul(Ivar.Details[0]), Log2 = std::stoul(Ivar.Details[1]);
  const GlobalVariable *Class = M.getNamedGlobal((symbol::Class + Ivar.Subject).str());
  auto *List = cast<GlobalVariable>(Class->getInitializer()->getAggregateElement(IvarListField));
  const unsigned Path[] = {EntriesField, Index, FlagsField};
  auto *Flags =
      cast<ConstantInt>(ConstantFoldExtractValueInstruction(List->getInitializer(), Path));
  const uint64_t Others = Flags->getZExtValue() & ~(AlignmentMask << AlignmentShift);
  List->setInitializer(ConstantFoldInsertValueInstruction(
      List->getInitializer(), ConstantInt::get(Flags->getType(), Others | Log2 << AlignmentShift),
      Path));
}

} // namespace

PreservedAnalyses IvarsPass::run(Module &M, ModuleAnalysisManager &) {
  SmallVector<std::pair<GlobalVariable *, std::string>> Offsets;
  for (GlobalVariable &Global : M.globals())
    if (std::string Opaque = opaqueSpelling(Global.getName()); !Opaque.empty())
      Offsets.emplace_back(&Global, std::move(Opaque));
  for (const auto &[Offset, Opaque] : Offsets)
    (Offset->isDeclaration() ? referToEither : defineOpaque)(*Offset, Opaque);

  for (const Marker &Ivar : takeMarkers(M, marker::AlignedIvar))
    recordAlignment(M, Ivar);
  return PreservedAnalyses::none();
}

} // namespace objcfast
