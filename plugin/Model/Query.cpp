#include "Model/Query.h"

#include "Model/Accessors.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace objcfast {

FunctionType *queryTypeOf(const FunctionType &Method) {
  constexpr unsigned MostResultRegisters = 2;
  Type *Result = Method.getReturnType();
  ArrayRef<Type *> Parts = Result->isStructTy() ? Result->subtypes() : ArrayRef(Result);
  if (Method.isVarArg() || Parts.size() > MostResultRegisters || !all_of(Parts, accessorType) ||
      any_of(Method.params(), [](const Type *Each) { return Each->isVectorTy(); }))
    return nullptr;
  SmallVector<Type *> Parameters(Method.params());
  Parameters.push_back(Type::getInt32Ty(Method.getContext()));
  return FunctionType::get(StructType::get(Type::getInt1Ty(Method.getContext()), Result),
                           Parameters,
                           /*isVarArg=*/false);
}

uint32_t signatureOf(const FunctionType &Query, AttributeList Attributes) {
  std::string Text;
  raw_string_ostream Stream(Text);
  Query.print(Stream);
  for (unsigned Index = 0; Index < Query.getNumParams(); ++Index)
    Stream << Attributes.hasParamAttr(Index, Attribute::SExt)
           << Attributes.hasParamAttr(Index, Attribute::ZExt);
  return static_cast<uint32_t>(xxh3_64bits(Text));
}

Function *queryEntryOf(const Function &Method) {
  return Method.getParent()->getFunction(queryEntryName(Method));
}

} // namespace objcfast
