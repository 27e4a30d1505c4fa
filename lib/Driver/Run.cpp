#include "Driver/Run.h"

#include "Driver/Cache.h"
#include "Driver/Merger.h"
#include "Frontend/AnalyseUnit.h"
#include "Report/Json.h"
#include "Report/JsonMapping.h"

namespace awaitlens {
namespace {

/// GCC reads the disk unobserved, so nothing could tell when its result is old.
bool isCacheable(const PlannedUnit &Planned) { return !Planned.Options.Gcc; }

/// Runs in a child.
std::string analyse(const PlannedUnit &Planned, bool Keep) {
  auto Observed = llvm::makeIntrusiveRefCnt<ObservedFileSystem>();
  AnalysisOptions Options = Planned.Options;
  Options.IsLastInProcess = true;
  Result Analysed = analyseUnit(Planned.Command, Options, Observed);
  UnitRecord Record{.Packed = pack(toJson(Analysed))};
  if (Keep && Analysed.Units.front().Status == UnitStatus::Ok)
    if (std::optional<std::string> Observations = Observed->observations())
      Record.Observations = pack(*Observations);
  return Record.encode();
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
      : Units(Units), Options(Options), States(Units.size()) {
    if (!Options.CacheFolder.empty())
      Kept.emplace(Options.CacheFolder, Options.CacheBytes);
  }

  RunOutcome run() {
    std::vector<size_t> Pending;
    for (size_t Index = 0; Index < Units.size(); ++Index)
      if (!settleWithoutAnalysis(Index))
        Pending.push_back(Index);
    size_t Done = Units.size() - Pending.size();
    report(Done);
    runInChildren(
        Pending.size(), Options.Limits,
        [&](size_t Job) {
          const PlannedUnit &Planned = Units[Pending[Job]];
          return analyse(Planned, Kept && isCacheable(Planned));
        },
        [&](size_t Job, llvm::Expected<std::string> Answer) {
          receive(Pending[Job], std::move(Answer));
          report(++Done);
        });
    if (Kept && !Pending.empty())
      Kept->prune();

    Merger Merged;
    for (size_t Index = 0; Index < Units.size(); ++Index)
      Merged.add(resultOf(Index));
    Outcome.Document = Merged.take();
    return std::move(Outcome);
  }

private:
  struct UnitState {
    std::optional<std::string> Packed;
    std::optional<std::string> Error;
  };

  bool settleWithoutAnalysis(size_t Index) {
    UnitState &State = States[Index];
    State.Error = Units[Index].Error;
    if (!State.Error && Kept && isCacheable(Units[Index]))
      State.Packed = Kept->find(Units[Index]);
    Outcome.CacheHits += State.Packed.has_value();
    return State.Error || State.Packed;
  }

  void receive(size_t Index, llvm::Expected<std::string> Answer) {
    std::optional<UnitRecord> Record;
    if (!Answer)
      States[Index].Error = toString(Answer.takeError());
    else if (Record = UnitRecord::decode(*Answer); !Record)
      States[Index].Error = "the analysis ended without a result";
    if (!Record)
      return;
    if (!Record->Observations.empty())
      if (llvm::Error Unwritten = Kept->store(Units[Index], *Record))
        Outcome.CacheError = toString(std::move(Unwritten));
    States[Index].Packed = std::move(Record->Packed);
  }

  Result resultOf(size_t Index) {
    const PlannedUnit &Planned = Units[Index];
    UnitState State = std::move(States[Index]);
    Result Read;
    if (State.Error)
      Read = failure(Planned, *State.Error);
    else if (llvm::Error Invalid = unpackResult(*State.Packed).moveInto(Read))
      Read = failure(Planned, toString(std::move(Invalid)));
    Read.Units.front().Flags.clear();
    for (const std::string &Flag : Planned.ShownFlags)
      Read.Units.front().Flags.push_back(validUtf8(Flag));
    return Read;
  }

  void report(size_t Done) const {
    if (Options.Progress)
      Options.Progress(Done, Units.size());
  }

  llvm::ArrayRef<PlannedUnit> Units;
  const RunOptions &Options;
  std::vector<UnitState> States;
  std::optional<Cache> Kept;
  RunOutcome Outcome;
};

} // namespace

RunOutcome runUnits(llvm::ArrayRef<PlannedUnit> Units,
                    const RunOptions &Options) {
  return Runner(Units, Options).run();
}

} // namespace awaitlens
