// GCC lays a frame out in its front end, and elides none.
#include "Layout/Allocations.h"
#include "Layout/Gcc/FindFrame.h"
#include "Layout/Gcc/GccFrames.h"
#include "Layout/Gcc/RunGcc.h"
#include "Layout/LayoutSource.h"

using namespace llvm;

namespace awaitlens {
namespace {

class GccSource : public LayoutSource {
public:
  GccSource(const UnitCommand &Command, ReplacedFiles Replaced)
      : Command(Command), Replaced(std::move(Replaced)) {}

  Expected<std::vector<std::string>>
  layOut(const LayoutRequest &Request) override {
    explainAllocations(Request.Calls, Obstacle::Gcc);
    if (Request.Coroutines.empty())
      return std::vector<std::string>();
    Expected<GccOutput> Output =
        compileWithGcc(Command, Replaced, Request.MeasuresStack);
    if (!Output)
      return Output.takeError();
    for (auto [Each, Described] : zip_equal(
             Request.Coroutines,
             findFrames({Request.Coroutines.begin(), Request.Coroutines.end()},
                        Output->Frames)))
      if (Described) {
        attachGccFrame(*Each, *Described, Request.SourceOf);
        if (Request.MeasuresStack)
          Each->Stack = Output->Stacks.lookup(Described->Symbol);
      }
    return std::move(Output->FilesRead);
  }

  LayoutStyle style() const override { return LayoutStyle::Gcc; }
  bool placesMacroArguments() const override { return false; }

private:
  const UnitCommand &Command;
  ReplacedFiles Replaced;
};

} // namespace

std::unique_ptr<LayoutSource> gccLayouts(const UnitCommand &Command,
                                         ReplacedFiles Replaced) {
  return std::make_unique<GccSource>(Command, std::move(Replaced));
}

} // namespace awaitlens
