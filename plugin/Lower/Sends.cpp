// A send that would count its result or an argument goes through a site, to the method's direct
// entry. Any other probes the method cache. Either is done in line, or by one of the image's own
// messengers, which are in runtime/fast/thunks.h.
#include "Lower/Sends.h"

#include "Model/Attributes.h"
#include "Model/Functions.h"
#include "Model/Operations.h"
#include "Model/Query.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace objcfast {
namespace {

constexpr SendCost ProbeCost{4, 56}, DirectEntryCost{4, 60}, SuperCost{12, 40};

bool suitsThunks(const Send &Sent) {
  return externalCallee(*Sent.Call) == "objc_msgSend" && passesOnlyRegisters(*Sent.Call, 0);
}

/// The bits of enum request.
unsigned requestOf(const Send &Sent) {
  if (Sent.has(attribute::Foundation) || !suitsThunks(Sent))
    return 0;
  unsigned Request = Sent.retainsResult() ? REQUEST_RETAINED_RESULT : 0;
  unsigned Places = std::min<unsigned>(Sent.argumentCount(), MOST_HELD_ARGUMENTS);
  for (unsigned Place = 0; Place < Places; ++Place)
    if (Sent.Call->getAttributes().hasParamAttr(Sent.selectorIndex() + 1 + Place, attribute::Held))
      Request |= REQUEST_HELD_ARGUMENT << Place;
  return Request;
}

/// Whether the zero in the integer result register is all that a send to nil needs.
bool returnsOneWord(const Send &Sent) {
  Type *Result = Sent.Call->getType();
  return !Sent.ReturnsInMemory &&
         (Result->isVoidTy() || (Result->isIntOrPtrTy() && Result->getPrimitiveSizeInBits() <= 64));
}

void passInsteadOfSelector(CallBase &Call, Value *Passed) {
  constexpr unsigned Command = 1;
  Call.setAttributes(Call.getAttributes().removeParamAttributes(Call.getContext(), Command));
  Call.setArgOperand(Command, Passed);
}

} // namespace

SendCost costOf(const Send &Sent) {
  return Sent.SuperClass ? SuperCost : requestOf(Sent) ? DirectEntryCost : ProbeCost;
}

void SendLowering::probeCache(const Send &Sent, SendChoices Chosen) {
  IRBuilder<> Builder(Sent.Call);
  Value *Messenger = Sent.Call->getCalledOperand();
  SmallVector<Value *> Operands{Sent.receiver(), Sent.selector(), Messenger};
  StringRef Probe = Chosen.IsToPointer                 ? "probe_pointer"
                    : Sent.has(attribute::MayBeTagged) ? "probe_any"
                                                       : "probe";
  if (Probe == "probe")
    Operands.push_back(returnsOneWord(Sent) ? Paths.get("return_zero") : Messenger);
  Sent.Call->setCalledOperand(Paths.call(Builder, Probe, Operands));
}

void SendLowering::callDirectEntry(const Send &Sent, unsigned Request, SendChoices Chosen) {
  IRBuilder<> Builder(Sent.Call);
  Constant *Bits = Builder.getInt64(Request);
  Value *Site =
      Emitted.siteFor(Expectation{EXPECT_DIRECT_ENTRY, false, nullptr, Sent.selector(), Bits});
  Value *Thunk = Paths.get(Sent.retainsResult() ? "enter_and_retain" : "enter");
  callThroughSite(*dropBundle(*Sent.Call, AttachedRetainBundle), Site, Thunk,
                  ConstantExpr::getIntToPtr(Bits, Builder.getPtrTy()), Chosen);
}

/// The thunk does what the inlined code does, and deals with a miss too.
void SendLowering::callThroughSite(CallBase &Call, Value *Site, Value *Thunk, Value *Command,
                                   SendChoices Chosen) {
  Call.setCalledOperand(Thunk);
  passInsteadOfSelector(Call, Site);
  if (!Chosen.IsInline)
    return;
  Value *Passed = newLocal(*Call.getFunction(), Site->getType());
  IRBuilder<> Builder(&Call);
  Call.setCalledOperand(Paths.call(Builder, Chosen.IsToPointer ? "callee_for_pointer" : "callee",
                                   {Site, Call.getArgOperand(0), Thunk, Command, Passed}));
  passInsteadOfSelector(Call, Builder.CreateLoad(Site->getType(), Passed));
}

void SendLowering::lowerSuperSend(const Send &Sent, SendChoices Chosen) {
  IRBuilder<> Builder(Sent.Call);
  CallInst *Method = Builder.CreateCall(Paths.get("lookup_super"),
                                        {Sent.receiver(), Sent.SuperClass, Sent.selector()});
  Method->setDoesNotThrow();
  Paths.redirect(*Method, "lookup_super", Chosen.IsInline);
  dropBundle(*Sent.Call, SuperBundle)->setCalledOperand(Method);
}

void SendLowering::lower(const Send &Sent, SendChoices Chosen) {
  if (Sent.SuperClass)
    lowerSuperSend(Sent, Chosen);
  else if (unsigned Request = requestOf(Sent))
    callDirectEntry(Sent, Request, Chosen);
  else if (Chosen.IsInline)
    probeCache(Sent, Chosen);
  else if (suitsThunks(Sent))
    Sent.Call->setCalledOperand(Paths.get("send"));
}

void SendLowering::lowerQuery(CallBase &Call, SendChoices Chosen) {
  uint32_t Signature = signatureOf(*Call.getFunctionType(), Call.getAttributes());
  Expectation Expected{EXPECT_QUERY_ENTRY, false, nullptr, cast<Constant>(Call.getArgOperand(1)),
                       ConstantInt::get(Type::getInt64Ty(Call.getContext()), Signature)};
  Call.setAttributes(Call.getAttributes().removeFnAttributes(Call.getContext()));
  Call.setDoesNotThrow();
  Value *Site = Emitted.siteFor(Expected);
  callThroughSite(Call, Site, Paths.get("query"), Site, Chosen);
}

} // namespace objcfast
