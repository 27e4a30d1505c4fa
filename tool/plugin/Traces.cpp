#include "Traces.h"
#include "Layout/Tags.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace awaitlens {
namespace {

void restoreName(Value &Tagged, const ObservedUnit &Seen) {
  if (numberInName(TagKind::Elision, Tagged.getName()))
    Tagged.setName(Tagged.getName().drop_front().split('#').second.str());
  if (std::optional<CellId> Id = cellInName(Tagged.getName()))
    Tagged.setName(Seen.Functions[Id->Function].Cells[Id->Index].Name +
                   Tagged.getName().drop_front().split('#').second.str());
}

struct RemoveTracesPass : PassInfoMixin<RemoveTracesPass> {
  Additions Added;
  const ObservedUnit &Seen;

  PreservedAnalyses run(Module &Code, ModuleAnalysisManager &) const {
    removeTraces(Code, Added, Seen);
    // Computing an analysis afresh could change what later passes do.
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

} // namespace

void removeTraces(Module &Code, Additions Added, const ObservedUnit &Seen) {
  if (Added.Positions)
    StripDebugInfo(Code);
  if (Added.ValueNames) {
    Code.getContext().setDiscardValueNames(true);
    return;
  }
  for (Function &Each : Code) {
    for (Argument &Incoming : Each.args())
      restoreName(Incoming, Seen);
    for (Instruction &Step : instructions(Each))
      restoreName(Step, Seen);
  }
}

void removeTracesAfterSplitting(PassBuilder &Builder, Additions Added,
                                const ObservedUnit &Seen) {
  // At -O0 the coroutines are split after the early extension point.
  auto RemoveIf = [&](bool IsOptimised) {
    return [=, &Seen](ModulePassManager &Passes, OptimizationLevel Level,
                      ThinOrFullLTOPhase) {
      if ((Level != OptimizationLevel::O0) == IsOptimised)
        Passes.addPass(RemoveTracesPass{{}, Added, Seen});
    };
  };
  Builder.registerOptimizerEarlyEPCallback(RemoveIf(true));
  Builder.registerOptimizerLastEPCallback(RemoveIf(false));
}

} // namespace awaitlens

/// Lets -fpass-plugin load the library. Loading registers the front-end half,
/// which joins the pipeline itself, so that either flag is enough.
extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "awaitlens", AWAITLENS_VERSION};
}
