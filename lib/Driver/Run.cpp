#include "Driver/Run.h"

#include "Driver/EditReach.h"
#include "Driver/EditedFileSystem.h"
#include "Driver/Merger.h"
#include "Driver/PlainUnits.h"
#include "Driver/RunMemory.h"
#include "Frontend/AnalyseUnit.h"
#include "llvm/ADT/Sequence.h"
#include "Json/Json.h"
#include "Json/JsonMapping.h"

namespace awaitlens {
namespace {

/// Runs in a child.
std::string analyse(const PlannedUnit &Planned) {
  auto Observed = llvm::makeIntrusiveRefCnt<ObservedFileSystem>();
  AnalysisOptions Options = Planned.Options;
  Options.IsLastInProcess = true;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files = Observed;
  if (!Options.EditedFiles.empty())
    Files = editedFileSystem(Options.Root, Options.EditedFiles, Observed);
  auto [Document, ReadsClock, Diagnostics] =
      analyseUnit(Planned.Command, Options, Files);
  const Unit &Analysed = Document.Units.front();
  std::string Outline;
  llvm::raw_string_ostream OS(Outline);
  writeAsJson(*Analysed.Outline, OS);
  return UnitRecord{pack(Observed->observations()), pack(Outline),
                    pack(toJson(Document)),
                    Analysed.Status == UnitStatus::Ok &&
                        Observed->isRepeatable() && !ReadsClock}
      .encode();
}

llvm::Expected<Result> unpackResult(llvm::StringRef Packed) {
  llvm::Expected<std::string> Json = unpack(Packed);
  if (!Json)
    return Json.takeError();
  return parseResult(*Json, "its result");
}

Result failure(const PlannedUnit &Planned, llvm::StringRef Cause) {
  return {.Units = {{.File = validUtf8(Planned.Name),
                     .Status = UnitStatus::Failed,
                     .Error = validUtf8(Cause)}}};
}

/// Results stay packed until the last child has ended, which keeps this process
/// small, and so cheap to fork.
class Runner {
public:
  Runner(llvm::ArrayRef<PlannedUnit> Units, const RunOptions &Options)
      : Units(Units), Options(Options), States(Units.size()),
        Outlines(Units.size()),
        Reach(Units.empty() ? "" : Units.front().Options.Root, Options.Edits) {
    if (!Options.CacheFolder.empty())
      Kept.emplace(Options.CacheFolder, Options.CacheBytes);
  }

  RunOutcome run() {
    for (auto Round = llvm::to_vector(llvm::seq(Units.size())); !Round.empty();
         Round = plainUnitsToParse())
      runRound(Round);
    if (Kept && HasAnalysed)
      Kept->prune();

    Merger Merged;
    for (size_t Index = 0; Index < Units.size(); ++Index) {
      if (Outcome.Postponed.contains(Index))
        continue;
      Outcome.CacheHits += States[Index].IsFromCache;
      Result Part = resultOf(Index);
      if (Part.MadeFrom)
        for (const std::string &File :
             llvm::make_first_range(Part.MadeFrom->Sources))
          Outcome.Readers[File].push_back(Index);
      Merged.add(std::move(Part));
    }
    Outcome.Document = Merged.take();
    return std::move(Outcome);
  }

private:
  struct UnitState {
    std::string Packed;
    std::optional<std::string> Error;
    bool IsFromCache = false;
    /// It is plain, and another unit needs its bodies.
    bool IsNeeded = false;
  };

  PlannedUnit request(size_t Index) const {
    PlannedUnit Asked = Units[Index];
    Asked.Options.AlwaysParse |= States[Index].IsNeeded;
    return Asked;
  }

  /// The unit's own edits are made on top of the run's.
  PlannedUnit editedRequest(size_t Index) const {
    PlannedUnit Asked = request(Index);
    Asked.Options.EditedFiles.insert(Options.Edits.begin(),
                                     Options.Edits.end());
    return Asked;
  }

  bool isTrial(size_t Index) const {
    const AnalysisOptions &Own = Units[Index].Options;
    return !Own.EditedFiles.empty() || !Own.ToRepair.empty();
  }

  llvm::SmallVector<size_t> plainUnitsToParse() {
    llvm::SmallVector<size_t> Round;
    std::vector<bool> Needed = findNeededUnits(Outlines);
    for (auto [Index, State] : llvm::enumerate(States))
      if (Needed[Index] && Outlines[Index].Defines &&
          !Units[Index].Options.AlwaysParse &&
          !std::exchange(State.IsNeeded, true))
        Round.push_back(Index);
    return Round;
  }

  void runRound(llvm::ArrayRef<size_t> Round) {
    std::vector<size_t> Pending;
    for (size_t Index : Round) {
      if (settleWithoutAnalysis(Index))
        continue;
      if (!Options.MayAnalyse || Options.MayAnalyse(Index))
        Pending.push_back(Index);
      else
        Outcome.Postponed.insert(Index);
    }
    size_t Done = Units.size() - Pending.size();
    report(Done);
    runInChildren(
        Pending.size(), Options.Limits,
        [&](size_t Job) { return analyse(editedRequest(Pending[Job])); },
        [&](size_t Job, llvm::Expected<std::string> Answer) {
          if (llvm::Error Failure =
                  Answer ? receive(Pending[Job], *Answer) : Answer.takeError())
            States[Pending[Job]].Error = toString(std::move(Failure));
          report(++Done);
        });
  }

  bool settleWithoutAnalysis(size_t Index) {
    UnitState &State = States[Index];
    State.Error = Units[Index].Error;
    std::optional<UnitRecord> Record;
    if (!State.Error)
      Record = recall(Index);
    if (!State.Error && !Record) {
      Record = findInCache(Index);
      if (Record)
        remember(Index, *Record);
    }
    State.IsFromCache =
        Record && !llvm::errorToBool(accept(Index, std::move(*Record)));
    return State.Error || State.IsFromCache;
  }

  std::optional<UnitRecord> recall(size_t Index) {
    const RunMemory::Entry *Known = Options.Memory && !isTrial(Index)
                                        ? Options.Memory->find(request(Index))
                                        : nullptr;
    if (!Known || Known->Edits != Reach.seenBy(Known->Record))
      return std::nullopt;
    std::optional<std::string> Observations =
        llvm::expectedToOptional(unpack(Known->Record.Observations));
    if (!Observations || !Disk.stillHold(*Observations))
      return std::nullopt;
    return Known->Record;
  }

  void remember(size_t Index, const UnitRecord &Record) {
    if (Options.Memory && !isTrial(Index))
      Options.Memory->keep(request(Index), {Record, Reach.seenBy(Record)});
  }

  std::optional<UnitRecord> findInCache(size_t Index) {
    if (!Kept)
      return std::nullopt;
    if (std::optional<UnitRecord> Record = Kept->find(request(Index));
        Record && Reach.seenBy(*Record).empty())
      return Record;
    if (Options.Edits.empty() || !Options.CachesEdits)
      return std::nullopt;
    return Kept->find(editedRequest(Index));
  }

  void cache(size_t Index, const UnitRecord &Record) {
    bool SawEdits = !Reach.seenBy(Record).empty();
    if (!Kept || (SawEdits && !Options.CachesEdits))
      return;
    HasAnalysed = true;
    if (Record.IsRepeatable)
      if (llvm::Error Unwritten = Kept->store(
              SawEdits ? editedRequest(Index) : request(Index), Record))
        Outcome.CacheError = toString(std::move(Unwritten));
  }

  llvm::Error receive(size_t Index, llvm::StringRef Answer) {
    std::optional<UnitRecord> Record = UnitRecord::decode(Answer);
    if (!Record)
      return llvm::createStringError("the analysis ended without a result");
    remember(Index, *Record);
    cache(Index, *Record);
    return accept(Index, std::move(*Record));
  }

  llvm::Error accept(size_t Index, UnitRecord Record) {
    std::string Text;
    for (const std::string &Output : Options.Outputs) {
      if (llvm::Error Damaged = unpack(Record.Observations).moveInto(Text))
        return Damaged;
      if (Disk.hasRead(Text, Output))
        Outcome.OutputThatWasRead = Output;
    }
    States[Index].Packed = std::move(Record.Packed);
    if (llvm::Error Damaged = unpack(Record.Outline).moveInto(Text))
      return Damaged;
    return parseAsJson<UnitOutline>(Text).moveInto(Outlines[Index]);
  }

  Result resultOf(size_t Index) {
    const PlannedUnit &Planned = Units[Index];
    UnitState State = std::move(States[Index]);
    Result Read;
    if (State.Error)
      Read = failure(Planned, *State.Error);
    else if (llvm::Error Invalid = unpackResult(State.Packed).moveInto(Read))
      Read = failure(Planned, toString(std::move(Invalid)));
    Unit &Analysed = Read.Units.front();
    for (const std::string &Flag : Planned.ShownFlags)
      Analysed.Flags.push_back(validUtf8(Flag));
    if (Planned.Substitute && Analysed.Tools && !Read.Coroutines.empty()) {
      Analysed.Tools->Substitute = validUtf8(*Planned.Substitute);
      Analysed.Notes.push_back(*Analysed.Tools->Substitute);
    }
    return Read;
  }

  void report(size_t Done) const {
    if (Options.Progress)
      Options.Progress(Done, Units.size());
  }

  llvm::ArrayRef<PlannedUnit> Units;
  const RunOptions &Options;
  std::vector<UnitState> States;
  std::vector<UnitOutline> Outlines;
  EditReach Reach;
  std::optional<Cache> Kept;
  ObservationChecker Disk;
  bool HasAnalysed = false;
  RunOutcome Outcome;
};

} // namespace

RunOutcome runUnits(llvm::ArrayRef<PlannedUnit> Units,
                    const RunOptions &Options) {
  return Runner(Units, Options).run();
}

} // namespace awaitlens
