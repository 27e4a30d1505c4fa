#include "Driver/UnitJob.h"

#include "Driver/Cache.h"
#include "Driver/EditedFileSystem.h"
#include "Driver/Fields.h"
#include "Driver/PreambleStore.h"
#include "Frontend/AnalyseUnit.h"
#include "Json/Json.h"

namespace awaitlens {

std::string runUnitJob(const PlannedUnit &Planned,
                       const PreambleRecord *Start) {
  auto Observed = llvm::makeIntrusiveRefCnt<ObservedFileSystem>();
  AnalysisOptions Options = Planned.Options;
  Options.IsLastInProcess = true;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files = Observed;
  if (!Options.EditedFiles.empty())
    Files = editedFileSystem(Options.Root, Options.EditedFiles, Observed);

  std::optional<AnalysedUnit> Done;
  if (!Start) {
    Done = analyseUnit(Planned.Command, Options, Files);
  } else if (std::optional<Preamble> Loaded = Start->preamble()) {
    Observed->adopt(Start->Observations);
    Done = analyseUnitFrom(*Loaded, Planned.Command, Options, Files);
  }
  if (!Done)
    return "";
  const Unit &Analysed = Done->Document.Units.front();
  // The lines of a header that has just changed do not fit its preamble.
  if (Start && (Analysed.Status != UnitStatus::Ok || !Observed->isConsistent()))
    return "";
  return UnitRecord{Observed->observations(), packAsJson(*Analysed.Outline),
                    pack(toJson(Done->Document)),
                    Analysed.Status == UnitStatus::Ok &&
                        Observed->isRepeatable() && !Done->ReadsClock}
      .encode();
}

} // namespace awaitlens
