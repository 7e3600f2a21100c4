#include "Ownership/Thrift.h"

#include "Model/Heat.h"
#include "Model/Operations.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr double MostlyMade = 0.75;
/// Of setting or testing a flag, where a retain and its release cost 1.
constexpr double CostOfFlag = 0.1;

double frequencyAt(const BlockFrequencyInfo &Frequencies, CountingPlan::Place Where) {
  return frequencyOf(Frequencies, *Where.At, Where.Successor) *
         (Where.Successor == CountingPlan::Place::Within ? ChanceOfRelease : 1);
}

} // namespace

NameSet judgeFlags(CountingPlan &Plan, const Webs &Names, const BlockFrequencyInfo &Frequencies) {
  struct Tally {
    double Cleared = 0, Set = 0, Retained = 0, Released = 0;
  };
  DenseMap<const Value *, Tally> ByWeb;
  for (auto [Object, Where, Like] : Plan.Flags)
    if (const auto *Known = dyn_cast<ConstantInt>(Like))
      ByWeb[Names.of(Object)].*(Known->isOne() ? &Tally::Set : &Tally::Cleared) +=
          frequencyAt(Frequencies, Where);
  for (auto [Object, Where, IsUnlessMade] : Plan.Retains)
    if (IsUnlessMade && Where.Successor != CountingPlan::Place::Within)
      ByWeb[Names.of(Object)].Retained += frequencyAt(Frequencies, Where);
  for (auto [Call, IsIfMade] : Plan.Conditional)
    if (IsIfMade)
      ByWeb[Names.of(Call->getArgOperand(0))].Released += frequencyOf(Frequencies, *Call);
  for (auto [Object, Where, Like] : Plan.Flags) {
    const Tally &Each = ByWeb[Names.of(Object)];
    Plan.ChanceOfMade[Object] = Each.Set / std::max(Each.Set + Each.Cleared, 1.0);
  }
  NameSet Refused;
  for (auto &[Web, Each] : ByWeb) {
    double Tested = Each.Retained + Each.Released;
    if (Each.Cleared * Each.Released <= CostOfFlag * (Each.Cleared + Each.Set + Tested) * Tested)
      Refused.insert(Web);
  }
  return Refused;
}

NameSet namesToRetainAtOnce(const CountingPlan &Plan, const BlockFrequencyInfo &Frequencies) {
  struct Tally {
    double Asked = 0, Made = 0;
    int Places = 0;
  };
  DenseMap<const Value *, Tally> ByName;
  for (auto [Call, Before] : Plan.Skipped) {
    if (opOf(*Call) != Op::Retain)
      continue;
    Tally &Each = ByName[Call->getArgOperand(0)];
    double Here = frequencyOf(Frequencies, *Call);
    Each.Asked = Each.Asked ? std::min(Each.Asked, Here) : Here;
    --Each.Places;
  }
  for (auto [Object, Where, IsUnlessMade] : Plan.Retains) {
    ByName[Object].Made += frequencyAt(Frequencies, Where);
    ++ByName[Object].Places;
  }
  NameSet Pinned;
  for (auto &[Name, Each] : ByName)
    if (Each.Asked && Each.Places > 0 && Each.Made >= MostlyMade * Each.Asked &&
        !Plan.ChanceOfMade.contains(Name))
      Pinned.insert(Name);
  return Pinned;
}

} // namespace objcfast
