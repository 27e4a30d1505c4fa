#include "Layout/ElisionWatch.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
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
         Begin, Begin});
  }
}

void ElisionWatch::watchElidableCalls(Function &Callee) {
  for (User *Each : Callee.users()) {
    auto *Call = dyn_cast<CallBase>(Each);
    if (!Call || !Call->hasFnAttr(Attribute::CoroElideSafe))
      continue;
    Candidates.push_back({describe(Callee.getName(), Call->getDebugLoc()),
                          Call->getFunction(), Call, nullptr});
    for (Instruction &Object : Call->getFunction()->getEntryBlock())
      if (isa<AllocaInst>(Object) && !Object.hasName())
        OldObjects.insert(&Object);
  }
}

void ElisionWatch::collect(std::vector<Elision> &Elisions) {
  for (Candidate &Each : std::exchange(Candidates, {})) {
    if (Each.Start)
      continue;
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
