#include "Model/Reached.h"

#include "Model/Attributes.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objcfast {

Reached Reached::of(const CallBase &Call) {
  Reached Found;
  auto [Total, Rest] = Call.getFnAttr(attribute::Reached).getValueAsString().split(' ');
  if (Total.getAsInteger(10, Found.Total))
    return {};
  for (StringRef Entry : split(Rest, ' ')) {
    auto [Symbol, Number] = Entry.split(':');
    uint64_t Count = 0;
    Number.getAsInteger(10, Count);
    if (Symbol == "nil")
      Found.Nil = Count;
    else
      Found.Targets.push_back({Symbol, Count});
  }
  return Found;
}

void Reached::attachTo(CallBase &Call) const {
  std::string Text = utostr(Total) + " nil:" + utostr(Nil);
  for (const Target &Each : Targets)
    Text += (" " + Each.Symbol + ":" + Twine(Each.Count)).str();
  Call.addFnAttr(Attribute::get(Call.getContext(), attribute::Reached, Text));
}

} // namespace objcfast
