#include "Frontend/Frames.h"

#include "Layout/Allocations.h"
#include "Layout/ClangFrames.h"
#include "Model/Identification.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace awaitlens {
namespace {

std::string whyNoCode(const FunctionDecl &Function, ASTContext &Context,
                      LayoutStyle Style) {
  if (Context.GetGVALinkageForFunction(&Function) == GVA_AvailableExternally)
    return "its code is compiled in another unit";
  if (!Function.isUsed())
    return "nothing in this unit uses it, so the compiler emits no code for it";
  if (Style == LayoutStyle::Gcc)
    return "GCC's debug information has no frame for it";
  return "only code that the compiler discards uses it";
}

} // namespace

std::vector<CoroutineCall *> callsIn(Extraction &Extracted) {
  std::vector<CoroutineCall *> Calls;
  for (ExtractedCoroutine &Each : Extracted.Coroutines)
    llvm::append_range(Calls, llvm::make_pointer_range(Each.Value.Calls));
  for (Launch &Each : Extracted.Launches)
    Calls.push_back(&Each.Call);
  return Calls;
}

void attachClangFrames(Extraction &Extracted, const ObservedUnit &Seen,
                       ASTContext &Context, const SyntaxLookup &SourceOf,
                       bool Optimised) {
  for (ExtractedCoroutine &Each : Extracted.Coroutines)
    attachClangFrame(Each.Value, Seen, SourceOf, Optimised);
  markElidedLaunches(Extracted.Launches, Seen);
  if (Optimised)
    explainAllocations(callsIn(Extracted), Seen);
  else
    explainAllocations(callsIn(Extracted), Obstacle::NotOptimised);
  estimateMissingFrames(Extracted, Context,
                        Optimised ? LayoutStyle::ClangOptimised
                                  : LayoutStyle::ClangUnoptimised);
}

void estimateMissingFrames(Extraction &Extracted, ASTContext &Context,
                           LayoutStyle Style) {
  uint64_t PointerSize =
      Context.getTypeSizeInChars(Context.VoidPtrTy).getQuantity();
  for (ExtractedCoroutine &Each : Extracted.Coroutines)
    if (Each.Value.Instantiated && !Each.Value.Layout)
      Each.Value.Layout =
          estimateFrame(Each.Value, PointerSize, Style,
                        whyNoCode(*Each.Declaration, Context, Style));
}

Result toResult(Extraction Extracted, Unit Analysed,
                std::map<std::string, std::string> Sources) {
  Result Done{.Hidden = std::move(Extracted.Hidden),
              .Unchecked = std::move(Extracted.Unchecked),
              .MadeFrom = Provenance{std::string(releaseVersion()),
                                     std::move(Sources)}};
  for (ExtractedCoroutine &Each : Extracted.Coroutines) {
    Each.Value.Units = {Analysed.File};
    Done.Coroutines.push_back(std::move(Each.Value));
  }
  Done.Launches = std::move(Extracted.Launches);
  Done.Routes = std::move(Extracted.Routes);
  Done.Findings = std::move(Extracted.Findings);
  llvm::append_range(Analysed.Notes, Extracted.Dumps);
  Analysed.Facts = std::move(Extracted.Facts);
  if (!Analysed.Outline)
    Analysed.Outline = UnitOutline{};
  Analysed.Outline->Calls = std::move(Extracted.OpenCalls);
  Done.Units.push_back(std::move(Analysed));
  return Done;
}

} // namespace awaitlens
