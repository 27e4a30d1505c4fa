#include "Layout/PassFilter.h"

#include "Layout/Reach.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/ValueMap.h"

using namespace llvm;

namespace awaitlens {

class PassFilter::Progress {
public:
  Progress(Module &Code, ArrayRef<std::string> Wanted, bool SkipFunctions)
      : Code(Code), Wanted(Wanted), MustPlan(SkipFunctions) {}

  bool shouldRun(const Any &Unit) const {
    if (Finished || Missed)
      return false;
    if (const auto *Single = any_cast<const Function *>(&Unit))
      return roleOf(*Single) != Role::Skipped;
    if (const auto *Cycle = any_cast<const LazyCallGraph::SCC *>(&Unit))
      return any_of(**Cycle, [&](const LazyCallGraph::Node &Each) {
        return roleOf(&Each.getFunction()) != Role::Skipped;
      });
    return true;
  }

  void before(StringRef Pass, const Any &Unit) {
    // The passes before the inliner are cheap, and look across functions.
    if (Pass == "ModuleInlinerWrapperPass" && std::exchange(MustPlan, false))
      plan();
    else if (Pass == "CoroCleanupPass")
      Finished = true;
    else if (Pass == "InlinerPass" || Pass == "CoroSplitPass")
      if (const auto *Cycle = any_cast<const LazyCallGraph::SCC *>(&Unit))
        for (const LazyCallGraph::Node &Each : **Cycle)
          checkCalls(Each.getFunction());
  }

  bool Missed = false;

private:
  enum class Role { ShapesFrame, StartsCoroutine, Skipped };
  struct ForgetReplaced : ValueMapConfig<const Function *> {
    enum { FollowRAUW = false };
  };

  /// A function that a pass creates later has the first role.
  Role roleOf(const Function *Each) const { return Roles.lookup(Each); }

  void plan() {
    Reach Found = findReach(Code, Wanted);
    for (Function &Each : Code) {
      if (Each.isDeclaration() || Found.Frames.contains(&Each))
        continue;
      bool Starts = Found.Launches.contains(&Each);
      Roles[&Each] = Starts ? Role::StartsCoroutine : Role::Skipped;
      if (Starts)
        continue;
      // An unforeseen call of it then stays in view.
      Each.removeFnAttr(Attribute::AlwaysInline);
      Each.addFnAttr(Attribute::NoInline);
    }
  }

  void checkCalls(const Function &Caller) {
    if (Roles.empty() || roleOf(&Caller) != Role::ShapesFrame)
      return;
    for (const Instruction &Each : instructions(Caller))
      if (const auto *Call = dyn_cast<CallBase>(&Each))
        Missed |= roleOf(Call->getCalledFunction()) == Role::Skipped;
  }

  Module &Code;
  ArrayRef<std::string> Wanted;
  bool MustPlan;
  bool Finished = false;
  ValueMap<const Function *, Role, ForgetReplaced> Roles;
};

PassFilter::PassFilter(Module &Code, ArrayRef<std::string> Wanted,
                       bool SkipFunctions)
    : State(std::make_unique<Progress>(Code, Wanted, SkipFunctions)) {}

PassFilter::~PassFilter() = default;

bool PassFilter::skippedTooMuch() const { return State->Missed; }

void PassFilter::install(PassInstrumentationCallbacks &Callbacks) {
  Callbacks.registerShouldRunOptionalPassCallback(
      [this](StringRef, const Any &Unit) { return State->shouldRun(Unit); });
  Callbacks.registerBeforeNonSkippedPassCallback(
      [this](StringRef Pass, const Any &Unit) { State->before(Pass, Unit); });
}

} // namespace awaitlens
