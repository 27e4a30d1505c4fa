#include "Inspect/Stages.h"
#include "Report/Terminal.h"
#include <set>

using namespace llvm;

namespace awaitlens::inspect {

/// A thread that is paused inside malloc leaves its records half changed.
constexpr unsigned MostAttempts = 3;

static Expected<ScannedMemory> scan(Target &From, const ProgramCode &Program) {
  for (unsigned Attempt = 1;; ++Attempt) {
    std::optional<ScannedMemory> Scanned;
    if (Error Failure = From.whileStill(
            [&] { Scanned.emplace(scanMemory(From, Program)); }))
      return Failure;
    if (!Scanned->IsInconsistent || !From.PausedMicroseconds ||
        Attempt == MostAttempts)
      return std::move(*Scanned);
  }
}

static void noteDoubts(const ScannedMemory &Scanned, const Result &Analysed,
                       Snapshot &Out) {
  if (Scanned.IsInconsistent)
    Out.Notes.emplace_back("some of the allocator's records are inconsistent, "
                           "so the frames there are uncertain");
  if (Scanned.UnreadableBytes)
    Out.Notes.push_back(countOf(Scanned.UnreadableBytes, "byte") +
                        " of memory could not be read");
  if (any_of(Out.Coroutines, [](const auto &Each) { return !Each.Where; }))
    Out.Notes.emplace_back(
        "a coroutine that was not analysed has no lines, and has bytes only "
        "where the allocator tells them; analyse its unit, with "
        "--system-headers");
  std::set<std::string> Substitutes;
  for (const Unit &Each : Analysed.Units)
    if (Each.Tools && Each.Tools->Substitute)
      Substitutes.insert(*Each.Tools->Substitute);
  for (const std::string &Cause : Substitutes)
    Out.Notes.push_back("the layouts are not from the build's own compiler: " +
                        Cause);
}

Expected<Snapshot> takeSnapshot(const InspectOptions &Options,
                                function_ref<Expected<Result>()> Analyse) {
  std::unique_ptr<Target> From;
  if (Error Failure =
          (Options.Pid ? openProcess(*Options.Pid) : openCore(Options.Core))
              .moveInto(From))
    return Failure;
  Snapshot Out;
  auto Modules = loadModules(*From, Options.Program, Out.Notes);
  if (!Modules)
    return Modules.takeError();
  Out.Program = find_if(*Modules, std::mem_fn(&Module::IsProgram))->Name;
  Expected<Result> Analysed = Analyse();
  if (!Analysed)
    return Analysed.takeError();
  auto Program = findCode(std::move(*Modules), *Analysed, Out.Notes);
  if (!Program)
    return Program.takeError();
  Expected<ScannedMemory> Scanned = scan(*From, *Program);
  if (!Scanned)
    return Scanned.takeError();
  Out.PausedMicroseconds = From->PausedMicroseconds;
  Out.Allocators = Scanned->Allocators;

  if (Error Failure = verifyCode(Scanned->Found, Options, Out.Notes))
    return Failure;
  if (Error Failure = dropFreed(*Scanned))
    return Failure;
  findRunning(*Scanned, Out.Notes);
  Out.Undecided = followPointers(*Scanned);
  findParents(Scanned->Found);
  countFrames(Scanned->Found, Options.ListsFrames, Out);
  noteDoubts(*Scanned, *Analysed, Out);
  return Out;
}

} // namespace awaitlens::inspect
