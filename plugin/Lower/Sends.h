// Lowers the sends that are left: those with no good guess, and those of the generic copies.
#pragma once

#include "Lower/FastPaths.h"
#include "Lower/Sites.h"
#include "Model/Send.h"

namespace objcfast {

struct SendCost {
  int Gain, Growth; ///< Of finding the method in line. As in Operation.
};

SendCost costOf(const Send &Sent);

struct SendChoices {
  bool IsInline;
  bool IsToPointer; ///< The receiver is known to be neither nil nor tagged.
};

class SendLowering {
public:
  SendLowering(FastPaths &Paths, Sites &Emitted) : Paths(Paths), Emitted(Emitted) {}

  void lower(const Send &Sent, SendChoices Chosen);
  void lowerQuery(llvm::CallBase &Call, SendChoices Chosen);

private:
  void lowerSuperSend(const Send &Sent, SendChoices Chosen);
  void probeCache(const Send &Sent, SendChoices Chosen);
  void callDirectEntry(const Send &Sent, unsigned Request, SendChoices Chosen);
  void callThroughSite(llvm::CallBase &Call, llvm::Value *Site, llvm::Value *Thunk,
                       llvm::Value *Command, SendChoices Chosen);

  FastPaths &Paths;
  Sites &Emitted;
};

} // namespace objcfast
