#include "Model/Markers.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {

bool hasMarker(const Module &M, StringRef Kind) {
  return any_of(M.globals(), [=](const GlobalVariable &Global) {
    return Global.getName().split(' ').first == Kind;
  });
}

std::vector<Marker> takeMarkers(Module &M, StringRef Kind) {
  std::vector<Marker> Taken;
  for (GlobalVariable &Global : make_early_inc_range(M.globals())) {
    StringRef Fact = Global.getName();
    if (!Fact.consume_front(Kind) || !Fact.consume_front(" "))
      continue;
    const auto [Subject, Details] = Fact.split(' ');
    Taken.push_back({Subject.str(), {}});
    for (StringRef Detail : split(Details, ' '))
      Taken.back().Details.push_back(Detail.str());
    Global.eraseFromParent();
  }
  return Taken;
}

} // namespace objcfast
