#include "Lower/Sites.h"

#include "Model/MethodTable.h"

using namespace llvm;

namespace objcfast {
namespace {

static_assert(offsetof(expectation, selector) == 0 && offsetof(expectation, subject) == Word &&
              offsetof(expectation, value) == 2 * Word &&
              offsetof(expectation, offset) == 3 * Word &&
              offsetof(expectation, kind) == 5 * Word &&
              offsetof(expectation, is_for_instances) == 5 * Word + 1 &&
              offsetof(expectation, index) == 5 * Word + 4 && sizeof(expectation) == 6 * Word);
static_assert(offsetof(site, rejected) == 0 && offsetof(site, expectation_count) == 2 * Word + 4 &&
              sizeof(site) == 3 * Word);

} // namespace

GlobalVariable *Sites::siteFor(ArrayRef<Expectation> Expected) {
  IRBuilder<> Constants(M.getContext());
  Constant *Null = ConstantPointerNull::get(Constants.getPtrTy());
  auto OrNull = [&](Constant *Field) { return Field ? Field : Null; };
  SmallVector<Constant *> Fields{Constants.getInt64(SITE_NO_CODE), Null, Constants.getInt32(0),
                                 Constants.getInt32(Expected.size())};
  SmallVector<uintptr_t> Key;
  for (auto [Index, Each] : enumerate(Expected)) {
    Fields.push_back(ConstantStruct::getAnon(
        {OrNull(Each.Selector), OrNull(Each.Subject), OrNull(Each.Value), OrNull(Each.Offset), Null,
         Constants.getInt8(Each.Kind), Constants.getInt8(Each.IsForInstances),
         Constants.getInt16(0), Constants.getInt32(Index)}));
    Key.push_back(reinterpret_cast<uintptr_t>(Fields.back()));
  }
  GlobalVariable *&Site = Emitted[Key];
  if (Site)
    return Site;
  Constant *Contents = ConstantStruct::getAnon(Fields);
  Constant *Selector = Expected.front().Selector;
  Site = new GlobalVariable(M, Contents->getType(), /*isConstant=*/false,
                            GlobalValue::PrivateLinkage, Contents,
                            "objcfast.site." + (Selector ? selectorName(Selector) : "class"));
  // The runtime keeps the site's address, and changes it from any thread.
  Site->setExternallyInitialized(true);
  Site->setAlignment(Align(Word));
  return Site;
}

} // namespace objcfast
