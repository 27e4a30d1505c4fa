// The way into this layer: a compiler that lays out the frames of one unit.
//
//   the built-in Clang --Observer--+
//                                  +-- ObservedUnit -- ClangFrames --+
//   another Clang ------Printed/---+                                 +-- Frame
//   GCC ----------------Gcc/---------- DwarfFrame ---- GccFrames ----+
#ifndef AWAITLENS_LAYOUT_LAYOUTSOURCE_H
#define AWAITLENS_LAYOUT_LAYOUTSOURCE_H

#include "Layout/Estimate.h"
#include "Layout/FunctionSyntax.h"
#include "Layout/StackUsage.h"
#include "Model/Result.h"
#include "Model/UnitRequest.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace awaitlens {

/// What the built-in Clang found in the unit's source.
struct LayoutRequest {
  std::vector<Coroutine *> Coroutines;
  std::vector<Launch> &Launches;
  /// Those of the coroutines, and the launches.
  std::vector<CoroutineCall *> Calls;
  /// The symbols whose frames matter. Another may get none, or a wrong one.
  std::vector<std::string> Wanted;
  SyntaxLookup SourceOf;
  bool MeasuresStack = false;
};

class LayoutSource {
public:
  virtual ~LayoutSource() = default;

  /// Gives a frame to each coroutine that the compiler emits, and says of each
  /// call why it allocates. Returns the files that another process has read.
  virtual llvm::Expected<std::vector<std::string>>
  layOut(const LayoutRequest &Request) = 0;

  /// For estimating the frames that it does not give.
  virtual LayoutStyle style() const = 0;
  /// Whether its line tables place a macro's argument where that is written,
  /// and not at the expansion.
  virtual bool placesMacroArguments() const = 0;
};

/// By absolute path: what a compiler is to read in place of the disk's files.
using ReplacedFiles = std::map<std::string, llvm::StringRef>;

/// Runs the optimiser on the wanted symbols, and fills the stacks if given any.
using Pipeline =
    std::function<ObservedUnit(llvm::ArrayRef<std::string>, StackUses *)>;

std::unique_ptr<LayoutSource> builtinClangLayouts(Pipeline Run, bool Optimised);
/// Own is the same unit from the built-in Clang, unoptimised.
std::unique_ptr<LayoutSource> otherClangLayouts(const UnitCommand &Command,
                                                ReplacedFiles Replaced,
                                                const llvm::Module &Own,
                                                bool Optimised);
std::unique_ptr<LayoutSource> gccLayouts(const UnitCommand &Command,
                                         ReplacedFiles Replaced);

} // namespace awaitlens

#endif
