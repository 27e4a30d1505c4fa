// The two Clangs differ only in how their optimiser is watched.
#include "Layout/Allocations.h"
#include "Layout/ClangFrames.h"
#include "Layout/LayoutSource.h"
#include "Layout/Printed/RunClang.h"
#include "Layout/RunCompiler.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace awaitlens {
namespace {

constexpr unsigned FirstToPlaceMacroArguments = 22;

class ClangSource : public LayoutSource {
public:
  explicit ClangSource(bool Optimised) : Optimised(Optimised) {}

  Expected<std::vector<std::string>>
  layOut(const LayoutRequest &Request) override {
    Expected<ClangOutput> Output = observe(Request);
    if (!Output)
      return Output.takeError();
    const ObservedUnit &Seen = Output->Seen;
    for (Coroutine *Each : Request.Coroutines)
      if (attachClangFrame(*Each, Seen, Request.SourceOf, Optimised) &&
          Request.MeasuresStack)
        Each->Stack = Output->Stacks.lookup(Each->Symbol);
    markElidedLaunches(Request.Launches, Seen);
    if (Optimised)
      explainAllocations(Request.Calls, Seen);
    else
      explainAllocations(Request.Calls, Obstacle::NotOptimised);
    return std::move(Output->FilesRead);
  }

  LayoutStyle style() const override {
    return Optimised ? LayoutStyle::ClangOptimised
                     : LayoutStyle::ClangUnoptimised;
  }

private:
  virtual Expected<ClangOutput> observe(const LayoutRequest &Request) = 0;

  bool Optimised;
};

class BuiltinClang : public ClangSource {
public:
  BuiltinClang(Pipeline Run, bool Optimised)
      : ClangSource(Optimised), Run(std::move(Run)) {}

  bool placesMacroArguments() const override { return true; }

private:
  Expected<ClangOutput> observe(const LayoutRequest &Request) override {
    ClangOutput Output;
    Output.Seen =
        Run(Request.Wanted, Request.MeasuresStack ? &Output.Stacks : nullptr);
    return Output;
  }

  Pipeline Run;
};

class OtherClang : public ClangSource {
public:
  OtherClang(const UnitCommand &Command, ReplacedFiles Replaced,
             const Module &Own, bool Optimised)
      : ClangSource(Optimised), Command(Command), Replaced(std::move(Replaced)),
        Own(Own) {}

  bool placesMacroArguments() const override {
    return majorVersion(*Command.Clang) >= FirstToPlaceMacroArguments;
  }

private:
  Expected<ClangOutput> observe(const LayoutRequest &Request) override {
    std::vector<std::string> Emitted = Request.Wanted;
    std::erase_if(Emitted, [&](StringRef Symbol) {
      const Function *Code = Own.getFunction(Symbol);
      return !Code || Code->isDeclarationForLinker();
    });
    if (Emitted.empty())
      return ClangOutput();
    return compileWithClang(Command, Own, Emitted, Replaced,
                            Request.MeasuresStack);
  }

  const UnitCommand &Command;
  ReplacedFiles Replaced;
  const Module &Own;
};

} // namespace

std::unique_ptr<LayoutSource> builtinClangLayouts(Pipeline Run,
                                                  bool Optimised) {
  return std::make_unique<BuiltinClang>(std::move(Run), Optimised);
}

std::unique_ptr<LayoutSource> otherClangLayouts(const UnitCommand &Command,
                                                ReplacedFiles Replaced,
                                                const Module &Own,
                                                bool Optimised) {
  return std::make_unique<OtherClang>(Command, std::move(Replaced), Own,
                                      Optimised);
}

} // namespace awaitlens
