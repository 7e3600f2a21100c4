#include "Inline/MethodNotes.h"

#include "Inline/FastPaths.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace objcfast {

void emitMethodNotes(Module &M, const MethodTable &Methods,
                     const DenseMap<const Function *, MethodNote> &Notes) {
  IRBuilder<> Constants(M.getContext());
  Type *Word = Constants.getInt64Ty(), *Half = Constants.getInt32Ty(),
       *Pointer = Constants.getPtrTy();
  auto Define = [&](Type *Held, Constant *Contents, const Twine &Name) {
    return new GlobalVariable(M, Held, /*isConstant=*/false, GlobalValue::PrivateLinkage, Contents,
                              Name);
  };

  MapVector<GlobalVariable *, SmallVector<Function *>> BodiesByList;
  for (const Method &Each : Methods.all())
    if (Notes.contains(Each.Body))
      BodiesByList[Each.List].push_back(Each.Body);
  if (!BodiesByList.empty())
    requireRuntimeLayout(M);

  // An offset variable may end up in another image, and so has no fixed distance.
  DenseMap<GlobalVariable *, GlobalVariable *> PointersToOffsets;
  for (auto &[List, Bodies] : BodiesByList) {
    auto *Array = ArrayType::get(StructType::get(Word, Word, Half, Half), Bodies.size());
    auto *Layout = StructType::get(Pointer, Word, Word, Word, Array);
    GlobalVariable *Table = Define(Layout, nullptr, "objcfast.method_notes");
    // Apart from the data that loading writes to, their pages stay clean.
    Table->setSection(".data.objcfast_notes");
    auto *Base =
        cast<Constant>(Constants.CreateStructGEP(Layout, Table, Layout->getNumElements() - 1));
    auto DistanceTo = [&](Constant *Target) {
      return ConstantExpr::getSub(ConstantExpr::getPtrToInt(Target, Word),
                                  ConstantExpr::getPtrToInt(Base, Word));
    };
    SmallVector<Constant *> Entries;
    for (Function *Body : Bodies) {
      auto [Kind, Offset, Requests] = Notes.at(Body);
      GlobalVariable *&ToOffset = PointersToOffsets[Offset];
      if (Offset && !ToOffset)
        ToOffset = Define(Pointer, Offset, "objcfast.ivar");
      Entries.push_back(ConstantStruct::getAnon(
          {DistanceTo(Body), Offset ? DistanceTo(ToOffset) : Constants.getInt64(0),
           Constants.getInt32(Kind), Constants.getInt32(Requests)}));
    }
    SmallVector<Constant *> Fields;
    for (const Use &Field : List->getInitializer()->operands())
      Fields.push_back(cast<Constant>(Field.get()));
    Table->setInitializer(ConstantStruct::get(
        Layout, Fields[0], Constants.getInt64(0), Constants.getInt64(0),
        Constants.getInt64(Entries.size()), ConstantArray::get(Array, Entries)));
    Fields[0] = Table;
    List->setInitializer(ConstantStruct::get(cast<StructType>(List->getValueType()), Fields));
  }
}

} // namespace objcfast
