#include "Layout/Observer.h"

#include "Layout/ElisionWatch.h"
#include "Layout/Split.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

namespace awaitlens {
namespace {

constexpr StringLiteral SplitPass = "CoroSplitPass";
constexpr StringLiteral ElidePass = "CoroElidePass";
constexpr StringLiteral AnnotationElidePass = "CoroAnnotationElidePass";

/// Callbacks are given the code as constant.
template <typename Unit> Unit *codeAs(const Any &Code) {
  const Unit *const *Found = any_cast<const Unit *>(&Code);
  return Found ? const_cast<Unit *>(*Found) : nullptr;
}

class Observer {
public:
  explicit Observer(ObservedUnit &Seen) : Seen(Seen) {}

  void before(StringRef Pass, const Any &Code) {
    if (!Tagged) {
      if (auto *Whole = codeAs<Module>(Code))
        tag(*Whole);
    } else if (Pass == SplitPass) {
      for (LazyCallGraph::Node &Each : *codeAs<LazyCallGraph::SCC>(Code))
        if (Function &Coroutine = Each.getFunction();
            Coroutine.isPresplitCoroutine())
          Splits.emplace_back(Coroutine, Functions);
    } else if (Pass == ElidePass) {
      Elisions.watchInlinedRamps(*codeAs<Function>(Code));
    } else if (Pass == AnnotationElidePass) {
      for (LazyCallGraph::Node &Each : *codeAs<LazyCallGraph::SCC>(Code))
        Elisions.watchElidableCalls(Each.getFunction());
    }
  }

  void after(StringRef Pass) {
    if (Pass == SplitPass)
      for (Split &Each : std::exchange(Splits, {}))
        record(Each);
    else if (Pass == ElidePass || Pass == AnnotationElidePass)
      Elisions.collect(Seen);
  }

private:
  void tag(Module &Whole) {
    Tagged = true;
    if (none_of(Whole, std::mem_fn(&Function::isPresplitCoroutine)))
      return;
    for (Function &Each : Whole) {
      if (Each.isDeclaration())
        continue;
      unsigned Index = Seen.Functions.size();
      if (Each.getSubprogram())
        Functions[Each.getSubprogram()] = Index;
      Seen.Functions.push_back(tagCells(Each, Index));
    }
  }

  void record(Split &Done) {
    std::vector<Function *> Parts = Done.parts();
    if (std::optional<ObservedFrame> Frame = Done.finish())
      Seen.Frames.emplace(Parts.front()->getName(), std::move(*Frame));
    auto Found = Functions.find(Parts.front()->getSubprogram());
    if (Found == Functions.end())
      return;
    unsigned Index = Found->second;
    for (Function *Part : Parts)
      if (Part->getSubprogram())
        Functions[Part->getSubprogram()] = Index;
  }

  ObservedUnit &Seen;
  bool Tagged = false;
  FunctionIndex Functions;
  std::vector<Split> Splits;
  ElisionWatch Elisions{Functions};
};

} // namespace

void observeFrames(PassInstrumentationCallbacks &Callbacks,
                   ObservedUnit &Seen) {
  auto Shared = std::make_shared<Observer>(Seen);
  Callbacks.registerBeforeNonSkippedPassCallback(
      [Shared](StringRef Pass, const Any &Code) {
        Shared->before(Pass, Code);
      });
  Callbacks.registerAfterPassCallback(
      [Shared](StringRef Pass, const Any &, const PreservedAnalyses &) {
        Shared->after(Pass);
      });
  Callbacks.registerAfterPassInvalidatedCallback(
      [Shared](StringRef Pass, const PreservedAnalyses &) {
        Shared->after(Pass);
      });
}

} // namespace awaitlens
