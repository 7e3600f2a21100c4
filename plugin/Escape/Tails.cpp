#include "Escape/Tails.h"

#include "Model/Budget.h"
#include "Model/Heat.h"
#include "Speculate/BlockCopies.h"

#include "llvm/IR/CFG.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr int LargestTail = 1000;
/// Of the objects that pass under the first name.
constexpr double LeastShareOfTail = 0.2;
constexpr double MostEscapingShare = 0.7;

struct Tail {
  BasicBlock *From;
  SmallSetVector<BasicBlock *, 8> Blocks; ///< The first has the phi.
  int Size = 0;
};

std::optional<Tail> tailOf(Use &Edge, const Family &Kin, const MethodTable &Methods) {
  auto &Phi = *cast<PHINode>(Edge.getUser());
  auto &Source = *cast<Instruction>(Edge);
  const BlockFrequencyInfo &Frequencies = *Kin.Frequencies;
  if (frequencyOf(Frequencies, Edge) < LeastShareOfTail * frequencyOf(Frequencies, Source))
    return std::nullopt;
  Family Hoped = Kin;
  Hoped.States[&Phi] = {.MayBeVirtual = true};
  Hoped.Disinherited.clear();
  const Life First = VirtualObject(Source, Kin, Methods).life(),
             Second = VirtualObject(Phi, Hoped, Methods).life();
  double Escapes = 0;
  for (auto [At, Successor, Was] : Second.Births)
    Escapes += frequencyOf(Frequencies, *At, Successor);
  if (Escapes > MostEscapingShare * frequencyOf(Frequencies, Phi))
    return std::nullopt;
  Tail Found{Phi.getIncomingBlock(Edge), {}};
  Found.Blocks.insert(Phi.getParent());
  for (size_t Next = 0; Next < Found.Blocks.size(); ++Next) {
    BasicBlock &Block = *Found.Blocks[Next];
    for (const Instruction &I : Block)
      Found.Size += estimateSize(I);
    if (Found.Size > LargestTail)
      return std::nullopt;
    for (auto [Index, To] : enumerate(successors(&Block)))
      if (First.Live.contains(To) && Second.Live.contains(To) && !To->isEHPad() &&
          frequencyOf(Frequencies, *Block.getTerminator(), static_cast<int>(Index)) >=
              ColdShare * frequencyOf(Frequencies, Block.front()))
        Found.Blocks.insert(To);
  }
  // A loop would only be unrolled.
  return Found.Blocks.contains(Found.From) ? std::nullopt : std::optional(Found);
}

} // namespace

bool copyTails(ArrayRef<Family> Families, const MethodTable &Methods, int &Room) {
  SmallVector<Tail> Wanted;
  SmallPtrSet<const BasicBlock *, 32> Taken;
  for (const Family &Kin : Families) {
    for (Use *Edge : Kin.Disinherited) {
      std::optional<Tail> Found = tailOf(*Edge, Kin, Methods);
      if (!Found || Found->Size > Room || Taken.contains(Found->From) ||
          any_of(Found->Blocks, [&](BasicBlock *Block) { return Taken.contains(Block); }))
        continue;
      Room -= Found->Size;
      Taken.insert(Found->From);
      Taken.insert(Found->Blocks.begin(), Found->Blocks.end());
      Wanted.push_back(std::move(*Found));
    }
  }
  for (const Tail &Each : Wanted)
    copyFor(Each.From, Each.Blocks.getArrayRef(), /*CopiesLoop=*/false);
  return !Wanted.empty();
}

} // namespace objcfast
