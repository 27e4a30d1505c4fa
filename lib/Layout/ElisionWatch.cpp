#include "Layout/ElisionWatch.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Coroutines/CoroInstr.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// The storage that CoroAnnotationElide adds is the only kind without a name:
/// all else has a tag or an inliner's suffix.
AllocaInst *newFrameIn(Function &Caller, const DenseSet<const Value *> &Old) {
  for (Instruction &Each : Caller.getEntryBlock())
    if (auto *Object = dyn_cast<AllocaInst>(&Each);
        Object && !Object->hasName() && !Old.contains(Object) &&
        Object->getAllocatedType()->isArrayTy())
      return Object;
  return nullptr;
}

/// CoroElide needs each path to destroy the very value that the ramp gave. If
/// no path does, either the handle went somewhere else or nothing destroys it.
Obstacle whyRefused(const Value &Handle) {
  bool Escapes = false;
  for (const User *Each : Handle.users()) {
    if (const auto *Lookup = dyn_cast<CoroSubFnInst>(Each);
        Lookup && Lookup->getIndex() == CoroSubFnInst::DestroyIndex)
      return Obstacle::DestroyNotSeen;
    if (const auto *Store = dyn_cast<StoreInst>(Each))
      Escapes |= Store->getValueOperand() == &Handle;
    else if (const auto *Call = dyn_cast<CallBase>(Each))
      Escapes |= !isa<IntrinsicInst>(Call) && !Call->isIndirectCall();
    else
      Escapes |= !isa<LoadInst, GetElementPtrInst, CmpInst>(Each);
  }
  return Escapes ? Obstacle::HandleEscapes : Obstacle::DestroyNotSeen;
}

} // namespace

Elision ElisionWatch::describe(StringRef Callee, const DILocation *Call) const {
  Elision Described{Callee.str(), {}};
  for (; Call; Call = Call->getInlinedAt())
    if (auto Found = Functions.find(Call->getScope()->getSubprogram());
        Found != Functions.end())
      Described.Sites.push_back({Found->second,
                                 sys::path::filename(Call->getFilename()).str(),
                                 pointOf(Call)});
  return Described;
}

void ElisionWatch::watchInlinedRamps(Function &Caller) {
  for (Instruction &Each : instructions(Caller)) {
    auto *Begin = dyn_cast<CoroBeginInst>(&Each);
    auto *Id = Begin ? dyn_cast<CoroIdInst>(Begin->getId()) : nullptr;
    if (!Id || !Id->getInfo().isPostSplit())
      continue;
    StringRef Callee = Id->getInfo().Resumers->getOperand(0)->getName();
    Callee.consume_back(".resume");
    const DILocation *Inside = Id->getDebugLoc();
    Candidates.push_back(
        {describe(Callee, Inside ? Inside->getInlinedAt() : nullptr), &Caller,
         Begin, Begin, whyRefused(*Begin)});
  }
}

void ElisionWatch::watchElidableCalls(Function &Callee) {
  // The pass needs this variant of the callee, and a caller that is not split.
  // Then only the call's estimated frequency can make it refuse.
  const bool HasVariant =
      Callee.getParent()->getFunction((Callee.getName() + ".noalloc").str());
  for (User *Each : Callee.users()) {
    auto *Call = dyn_cast<CallBase>(Each);
    if (!Call || !Call->hasFnAttr(Attribute::CoroElideSafe))
      continue;
    Candidates.push_back({describe(Callee.getName(), Call->getDebugLoc()),
                          Call->getFunction(), Call, nullptr});
    if (HasVariant && Call->getFunction()->isPresplitCoroutine())
      Candidates.back().Cause = Obstacle::RareCall;
    for (Instruction &Object : Call->getFunction()->getEntryBlock())
      if (isa<AllocaInst>(Object) && !Object.hasName())
        OldObjects.insert(&Object);
  }
}

void ElisionWatch::collect(ObservedUnit &Seen) {
  std::vector<Elision> &Elisions = Seen.Elisions;
  for (Candidate &Each : std::exchange(Candidates, {})) {
    if (Each.Start) {
      if (Each.Cause)
        Seen.Refusals.push_back({std::move(Each.Described), *Each.Cause});
      continue;
    }
    AllocaInst *Frame =
        Each.Frame ? dyn_cast<AllocaInst>(Each.Frame->stripPointerCasts())
                   : newFrameIn(*Each.Caller, OldObjects);
    if (!Frame)
      continue;
    Frame->setName(numberTag(TagKind::Elision, Elisions.size()));
    Elisions.push_back(std::move(Each.Described));
  }
  OldObjects.clear();
}

} // namespace awaitlens
