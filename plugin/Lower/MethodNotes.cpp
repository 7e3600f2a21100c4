#include "Lower/MethodNotes.h"

#include "Lower/FastPaths.h"
#include "Lower/Sites.h"
#include "Model/Query.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace objcfast {
namespace {

static_assert(offsetof(method_note, imp) == 0 && offsetof(method_note, direct_entry) == Word &&
              offsetof(method_note, query_entry) == 2 * Word &&
              offsetof(method_note, ivar) == 3 * Word &&
              offsetof(method_note, accessor) == 4 * Word &&
              offsetof(method_note, retains_results) == 4 * Word + 2 &&
              offsetof(method_note, query_signature) == 4 * Word + 4 &&
              sizeof(method_note) == 5 * Word);
static_assert(offsetof(method_notes, count) == 3 * Word && sizeof(method_notes) == 4 * Word);

GlobalVariable *define(Module &M, Type *Held, Constant *Contents, const Twine &Name) {
  return new GlobalVariable(M, Held, /*isConstant=*/false, GlobalValue::PrivateLinkage, Contents,
                            Name);
}

void chainBehind(GlobalVariable &List, ArrayRef<const MethodNote *> Notes) {
  Module &M = *List.getParent();
  IRBuilder<> Constants(M.getContext());
  Type *Long = Constants.getInt64Ty(), *Int = Constants.getInt32Ty(),
       *Short = Constants.getInt16Ty(), *Pointer = Constants.getPtrTy();
  auto *Array =
      ArrayType::get(StructType::get(Long, Long, Long, Long, Short, Short, Int), Notes.size());
  auto *Layout = StructType::get(Pointer, Long, Long, Long, Array);
  GlobalVariable *Table = define(M, Layout, nullptr, "objcfast.method_notes");
  // Apart from the data that loading writes to, their pages stay clean.
  Table->setSection(".data.objcfast_notes");
  auto *Base =
      cast<Constant>(Constants.CreateStructGEP(Layout, Table, Layout->getNumElements() - 1));
  Constant *Zero = Constants.getInt64(0);
  auto DistanceTo = [&](Constant *Target) {
    return ConstantExpr::getSub(ConstantExpr::getPtrToInt(Target, Long),
                                ConstantExpr::getPtrToInt(Base, Long));
  };
  SmallVector<Constant *> Entries;
  for (const auto &[Of, Accesses, Entry] : make_pointee_range(Notes)) {
    // An offset variable may end up in another image, and so has no fixed distance.
    Constant *Ivar =
        Accesses ? DistanceTo(define(M, Pointer, Accesses->IvarOffset, "objcfast.ivar")) : Zero;
    Function *Query = queryEntryOf(*Of->Body);
    Entries.push_back(ConstantStruct::getAnon(
        {DistanceTo(Entry ? Entry->Imp : Of->Body), Entry ? DistanceTo(Of->Body) : Zero,
         Query ? DistanceTo(Query) : Zero, Ivar, Constants.getInt16(Accesses ? Accesses->Form : 0),
         Constants.getInt16(Entry && Entry->RetainsResults),
         Constants.getInt32(Query ? signatureOf(*Query->getFunctionType(), Query->getAttributes())
                                  : 0)}));
  }
  SmallVector<Constant *> Fields;
  for (const Use &Field : List.getInitializer()->operands())
    Fields.push_back(cast<Constant>(Field.get()));
  Table->setInitializer(ConstantStruct::get(Layout, Fields[0], Zero, Zero,
                                            Constants.getInt64(Entries.size()),
                                            ConstantArray::get(Array, Entries)));
  Fields[0] = Table;
  List.setInitializer(ConstantStruct::get(cast<StructType>(List.getValueType()), Fields));
}

} // namespace

void emitMethodNotes(Module &M, ArrayRef<MethodNote> Notes) {
  MapVector<GlobalVariable *, SmallVector<const MethodNote *>> ByList;
  for (const MethodNote &Each : Notes)
    if (Each.Accesses || Each.Entry)
      ByList[Each.Of->List].push_back(&Each);
  for (auto &[List, OfList] : ByList)
    chainBehind(*List, OfList);
  if (!ByList.empty())
    requireRuntimeLayout(M);
}

} // namespace objcfast
