// Attaches to each send the methods that it reached in the profile. See Model/Reached.h.
#include "Model/Functions.h"
#include "Model/Markers.h"
#include "Model/Reached.h"
#include "Pipeline/Passes.h"
#include "Profile/Records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace objcfast {
namespace {

Reached summarise(ArrayRef<InstrProfValueData> Values, InstrProfSymtab &Names) {
  Reached Seen;
  for (auto [Hash, Count] : Values) {
    StringRef Name = Names.getFuncOrVarName(Hash);
    // A local function's name starts with that of its file.
    StringRef Symbol = Name.substr(Name.find_last_of(":;") + 1);
    Seen.Total += Count;
    if (Name.starts_with(RecordPrefix))
      Seen.Nil += Count;
    else if (!Symbol.empty() && !Symbol.contains(' '))
      Seen.Targets.push_back({Symbol, Count});
  }
  sort(Seen.Targets, [](const Reached::Target &A, const Reached::Target &B) {
    return std::tie(B.Count, A.Symbol) < std::tie(A.Count, B.Symbol);
  });
  return Seen;
}

void annotate(Function &F, IndexedInstrProfReader &Profile) {
  const SendRecord Wanted = SendRecord::of(F);
  auto Record = Profile.getInstrProfRecord(Wanted.Name, Wanted.Hash);
  if (!Record)
    return consumeError(Record.takeError());
  for (auto [Index, Sent] : enumerate(Wanted.Sends))
    if (Index < Record->getNumValueSites(IPVK_IndirectCallTarget))
      summarise(Record->getValueArrayForSite(IPVK_IndirectCallTarget, Index), Profile.getSymtab())
          .attachTo(*Sent.Call);
}

} // namespace

PreservedAnalyses ReadProfilePass::run(Module &M, ModuleAnalysisManager &) {
  const std::vector<Marker> Given = takeMarkers(M, marker::UsesProfile);
  if (Given.empty())
    return PreservedAnalyses::all();
  auto Profile =
      IndexedInstrProfReader::create(fromHex(Given.front().Subject), *vfs::getRealFileSystem());
  if (!Profile) {
    consumeError(Profile.takeError()); // Clang reports it.
    return PreservedAnalyses::none();
  }
  for (Function &F : M)
    if (mayRestructure(F))
      annotate(F, **Profile);
  return PreservedAnalyses::none();
}

} // namespace objcfast
