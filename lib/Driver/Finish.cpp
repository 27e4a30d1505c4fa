#include "Driver/Finish.h"

#include "Driver/Merger.h"
#include "Link/Link.h"
#include "Policy/Policy.h"
#include "Sizes/Budgets.h"
#include "Sizes/Graph.h"

namespace awaitlens {

static llvm::Error checkBudgets(Result &Merged, ConfigFinder &Configs) {
  std::map<const Coroutine *, std::optional<uint64_t>> Limits;
  for (const Coroutine &Each : Merged.Coroutines) {
    std::string Path = Configs.absolutePath(Each.Where.File);
    llvm::Expected<const Config &> Governing = Configs.forFile(Path);
    if (!Governing)
      return Governing.takeError();
    Limits[&Each] =
        Governing->frameLimitFor(Each, Path, Merged.Settings.MaxFrameSize);
  }
  applyBudgets(Merged, [&](const Coroutine &Each) { return Limits[&Each]; });
  return llvm::Error::success();
}

llvm::Expected<FindingCounts>
finishResult(Result &Merged, ConfigFinder &Configs, SourceFiles &Sources) {
  if (Merged.Part)
    Merged.Part->Candidates = Merged.Findings;
  llvm::Expected<std::vector<Finding>> Linked = linkUnits(Merged.Units);
  if (!Linked)
    return Linked.takeError();
  llvm::append_range(Merged.Findings, *Linked);
  Merged.Graph = buildAwaitGraph(Merged);
  if (llvm::Error Failure = checkBudgets(Merged, Configs))
    return Failure;
  deduplicate(Merged.Findings);

  llvm::Expected<Selection> Selected = selectFindings(
      std::move(Merged.Findings),
      {Merged.Settings.Checks.value_or(""), Merged.Settings.Strict}, Configs,
      Sources);
  if (!Selected)
    return Selected.takeError();
  Merged.Findings = std::move(Selected->Findings);
  return FindingCounts{Selected->Suppressed, Selected->Unproven,
                       std::move(Selected->Warnings)};
}

} // namespace awaitlens
