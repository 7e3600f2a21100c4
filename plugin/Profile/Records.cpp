#include "Profile/Records.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objcfast {

SendRecord SendRecord::of(Function &F) {
  // LLVM counts a record's calls in 16 bits, and gives the top bits of a hash a meaning.
  constexpr unsigned MostSends = 1 << 14, ReservedHashBits = 4;
  SendRecord Record{(RecordPrefix + sys::path::filename(F.getParent()->getSourceFileName()) + ";" +
                     GlobalValue::dropLLVMManglingEscape(F.getName()))
                        .str(),
                    0,
                    {}};
  std::string Selectors;
  for (Instruction &I : instructions(F)) {
    if (std::optional<Send> Sent = Send::match(I); Sent && Record.Sends.size() < MostSends) {
      Record.Sends.push_back(*Sent);
      Selectors += (Sent->name() + " ").str();
    }
  }
  Record.Hash = MD5Hash(Selectors) >> ReservedHashBits;
  return Record;
}

} // namespace objcfast
