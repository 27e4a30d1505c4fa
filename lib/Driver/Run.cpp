#include "Driver/Run.h"

#include "Driver/EditReach.h"
#include "Driver/Fields.h"
#include "Driver/Merger.h"
#include "Driver/PlainUnits.h"
#include "Driver/Preambles.h"
#include "Driver/RunMemory.h"
#include "Driver/UnitJob.h"
#include "llvm/ADT/Sequence.h"
#include "Json/Json.h"

namespace awaitlens {
namespace {

/// More changed sources than this are a checkout, and not somebody's edit.
constexpr size_t MostInWork = 3;
/// What a unit that somebody edits is expected to have before its headers
/// change.
constexpr unsigned ParsesInWork = 10;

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
    if (Options.CacheFolder.empty())
      return;
    Kept.emplace(Options.CacheFolder, Disk);
    Preambles.emplace(Options.CacheFolder, Options.CacheBytes, Disk);
  }

  RunOutcome run() {
    for (auto Round = llvm::to_vector(llvm::seq(Units.size())); !Round.empty();
         Round = plainUnitsToParse())
      runRound(Round);
    prune();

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

  void prepare() {
    preamblesOf(llvm::to_vector(llvm::seq(Units.size())));
    prune();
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
    Done = Units.size() - Pending.size();
    report();
    std::vector<size_t> Again = analyseAll(Pending, preamblesOf(Pending));
    analyseAll(Again, std::vector<const PreambleRecord *>(Again.size()));
  }

  /// One for each, or null.
  std::vector<const PreambleRecord *>
  preamblesOf(llvm::ArrayRef<size_t> Pending) {
    if (!Preambles)
      return std::vector<const PreambleRecord *>(Pending.size());
    std::vector<PreambleRequest> Requests;
    for (size_t Index : Pending) {
      bool IsInWork = Options.InWork.contains(Units[Index].Name) ||
                      (Pending.size() <= MostInWork && !isTrial(Index) &&
                       Kept->isOnlySourceChanged(request(Index)));
      Requests.push_back({&Units[Index], States[Index].IsNeeded,
                          IsInWork ? ParsesInWork : Options.Parses});
    }
    ProvidedPreambles Provided =
        providePreambles(Requests, *Preambles, Options);
    Outcome.PreamblesBuilt += Provided.Built;
    HasStored |= Provided.HasStored;
    if (Provided.Error)
      Outcome.CacheError = std::move(Provided.Error);
    return std::move(Provided.Records);
  }

  /// Returns those that gave no result with their preambles.
  std::vector<size_t>
  analyseAll(llvm::ArrayRef<size_t> Pending,
             llvm::ArrayRef<const PreambleRecord *> Starts) {
    std::vector<size_t> Again;
    runInChildren(
        Pending.size(), Options.Limits,
        [&](size_t Job) {
          return runUnitJob(editedRequest(Pending[Job]), Starts[Job]);
        },
        [&](size_t Job, llvm::Expected<std::string> Answer) {
          size_t Index = Pending[Job];
          llvm::Error Failure =
              Answer ? receive(Index, *Answer) : Answer.takeError();
          if (Failure && Starts[Job]) {
            llvm::consumeError(std::move(Failure));
            Again.push_back(Index);
            return;
          }
          if (Failure)
            States[Index].Error = toString(std::move(Failure));
          Outcome.PreambleUses += Starts[Job] != nullptr;
          ++Done;
          report();
        });
    return Again;
  }

  void prune() const {
    if (HasStored)
      pruneCache(*Preambles, Options);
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
    if (!Known || Known->Edits != Reach.seenBy(Known->Record.Observations) ||
        !Disk.stillHold(Known->Record.Observations))
      return std::nullopt;
    return Known->Record;
  }

  void remember(size_t Index, const UnitRecord &Record) {
    if (Options.Memory && !isTrial(Index))
      Options.Memory->keep(request(Index),
                           {Record, Reach.seenBy(Record.Observations)});
  }

  std::optional<UnitRecord> findInCache(size_t Index) {
    if (!Kept)
      return std::nullopt;
    if (std::optional<UnitRecord> Record = Kept->find(request(Index));
        Record && Reach.seenBy(Record->Observations).empty())
      return Record;
    if (Options.Edits.empty() || !Options.CachesEdits)
      return std::nullopt;
    return Kept->find(editedRequest(Index));
  }

  void cache(size_t Index, const UnitRecord &Record) {
    bool SawEdits = !Reach.seenBy(Record.Observations).empty();
    if (!Kept || (SawEdits && !Options.CachesEdits))
      return;
    HasStored = true;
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
    for (const std::string &Output : Options.Outputs)
      if (Disk.hasRead(Record.Observations, Output))
        Outcome.OutputThatWasRead = Output;
    States[Index].Packed = std::move(Record.Packed);
    return unpackAsJson<UnitOutline>(Record.Outline).moveInto(Outlines[Index]);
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

  void report() const {
    if (Options.Progress)
      Options.Progress(Done, Units.size());
  }

  llvm::ArrayRef<PlannedUnit> Units;
  const RunOptions &Options;
  std::vector<UnitState> States;
  std::vector<UnitOutline> Outlines;
  EditReach Reach;
  ObservationChecker Disk;
  std::optional<Cache> Kept;
  std::optional<PreambleStore> Preambles;
  /// The units that the present round is not waiting for.
  size_t Done = 0;
  bool HasStored = false;
  RunOutcome Outcome;
};

} // namespace

RunOutcome runUnits(llvm::ArrayRef<PlannedUnit> Units,
                    const RunOptions &Options) {
  return Runner(Units, Options).run();
}

void preparePreambles(llvm::ArrayRef<PlannedUnit> Units,
                      const RunOptions &Options) {
  Runner(Units, Options).prepare();
}

} // namespace awaitlens
