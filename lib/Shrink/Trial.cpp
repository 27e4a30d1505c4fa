#include "Shrink/Trial.h"
#include "Driver/EditedFileSystem.h"
#include "Sizes/Matching.h"

namespace awaitlens {

uint64_t measuredSize(const Coroutine &Subject) {
  const std::optional<Frame> &Layout = Subject.Layout;
  return Layout && Layout->Source != FrameSource::Estimate ? Layout->Size : 0;
}

/// No edit moves one coroutine past another, so this order survives where
/// symbols, which number lambdas, do not.
static std::vector<const ExtractedCoroutine *>
inOrder(const Extraction &Extracted) {
  std::vector<const ExtractedCoroutine *> Sorted;
  for (const ExtractedCoroutine &Each : Extracted.Coroutines)
    if (!isHelper(*Each.Declaration))
      Sorted.push_back(&Each);
  llvm::stable_sort(
      Sorted, [](const ExtractedCoroutine *A, const ExtractedCoroutine *B) {
        if (A->Value.Where != B->Value.Where)
          return A->Value.Where < B->Value.Where;
        return withoutPositions(A->Value.FullName) <
               withoutPositions(B->Value.FullName);
      });
  return Sorted;
}

/// The file may have been saved since the audit. Laying out a frame only adds
/// variables, such as those of inlined functions.
static bool isAuditOf(const Coroutine &Parsed, const Coroutine &Audited) {
  auto IsSame = [](const Variable &A, const Variable &B) {
    return A.Where == B.Where && A.Name == B.Name && A.Size == B.Size;
  };
  return Audited.Where == Parsed.Where && Audited.End == Parsed.End &&
         std::ranges::equal(Parsed.Variables,
                            llvm::ArrayRef(Audited.Variables)
                                .take_front(Parsed.Variables.size()),
                            IsSame);
}

Trial compileWith(const TrialUnit &Subject,
                  const std::vector<const Edit *> &Edits, IsMeasured Matters,
                  llvm::function_ref<void(const Extraction &)> Inspect) {
  const SourceTexts &Sources = Subject.Sources;
  AnalysisOptions Options = Subject.Options;
  SourceTexts Edited = applyEdits(Sources, Edits);
  Edited.insert(Sources.begin(), Sources.end());
  Options.ListsDiagnostics = true;
  auto AuditOf = [&](const Coroutine &Parsed) {
    const Coroutine *Known =
        Edits.empty() ? Subject.Audited.lookup(Parsed.Symbol) : nullptr;
    return Known && isAuditOf(Parsed, *Known) ? Known : nullptr;
  };
  auto Choose = [&](const Extraction &Extracted) {
    std::vector<std::string> Symbols;
    for (auto [Index, Each] : llvm::enumerate(inOrder(Extracted)))
      if (Matters(Index, Each->Value) && !AuditOf(Each->Value))
        Symbols.push_back(Each->Value.Symbol);
    return Symbols;
  };
  Trial Made;
  auto Read = [&](Extraction &Extracted) {
    for (ExtractedCoroutine &Each : Extracted.Coroutines)
      if (const Coroutine *Known = AuditOf(Each.Value))
        Each.Value = *Known;
    for (const ExtractedCoroutine *Each : inOrder(Extracted)) {
      Made.Coroutines.push_back({Each->Value});
      Describer Words(Each->Declaration->getASTContext(), Options);
      if (Each->Value.Instantiated && Sources.contains(Each->Value.Where.File))
        Made.Coroutines.back().Does = meaningOf(
            *Each->Declaration, Words, Sources.at(Each->Value.Where.File));
    }
    if (Inspect)
      Inspect(Extracted);
  };
  auto Files = editedFileSystem(Options.Root, std::move(Edited));
  UnitHooks Hooks{Choose, Read};
  AnalysedUnit Done = Subject.Start
                          ? analyseUnitFrom(*Subject.Start, Subject.Command,
                                            Options, Files, Hooks)
                          : analyseUnit(Subject.Command, Options, Files, Hooks);
  for (const CompilerDiagnostic &Seen : Done.Diagnostics) {
    if (Seen.Flag.empty())
      Made.Errors.push_back(Seen.Where);
    if (Sources.contains(Seen.Where.File))
      for (Compiled &Each : Made.Coroutines)
        if (Each.Value.Where <= Seen.Where && Seen.Where <= Each.Value.End)
          Each.Diagnostics.push_back(Seen);
  }
  Made.Analysed = std::move(Done.Document.Units.front());
  Made.ProvenFindings =
      llvm::count_if(Done.Document.Findings, [](const Finding &Each) {
        return !Each.Strict && isOnByDefault(Each.Kind);
      });
  return Made;
}

Trial compileUnedited(TrialUnit &Subject, IsMeasured Matters,
                      llvm::function_ref<void(const Extraction &)> Inspect) {
  Trial Made = compileWith(Subject, {}, Matters, Inspect);
  if (Made.compiles() || !Subject.Start)
    return Made;
  Subject.Start.reset();
  return compileWith(Subject, {}, Matters, Inspect);
}

std::optional<Location> findHarm(const Compiled &Before, const Compiled &After,
                                 bool MustBeSafe) {
  std::map<std::string, int> Known;
  for (const CompilerDiagnostic &Each : Before.Diagnostics)
    ++Known[Each.Flag];
  for (const CompilerDiagnostic &Each : After.Diagnostics)
    if (--Known[Each.Flag] < 0)
      return Each.Where;
  return findDifference(Before.Does, After.Does, MustBeSafe);
}

} // namespace awaitlens
