#include "Input.h"
#include "Shrink/Shrink.h"

#include "Console.h"
#include "Driver/Merger.h"
#include "Driver/Paths.h"
#include "Driver/Root.h"
#include "Driver/RunMemory.h"
#include "Driver/Saved.h"
#include "Driver/Shards.h"
#include "Link/Link.h"
#include "Model/Identification.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "Json/Json.h"
#include <set>

using llvm::createStringError;

namespace awaitlens {
namespace {

bool hasFailed(const Unit &Each) { return Each.Status == UnitStatus::Failed; }

std::string onlyAShard(const std::string &File, const Shard &Part) {
  return File + " is only shard " + std::to_string(Part.Index) + "/" +
         std::to_string(Part.Count) + " of its run";
}

llvm::Error finish(const Arguments &Given, Analysis &Done,
                   ConfigFinder &Configs) {
  SourceFiles Sources(Done.Root);
  if (llvm::Error Failure =
          finishResult(Done.Document, Configs, Sources).moveInto(Done.Hidden))
    return Failure;
  for (const std::string &File : llvm::make_first_range(Configs.loaded()))
    if (llvm::Error Refused = Given.checkOutputs(File))
      return Refused;
  llvm::for_each(Done.Hidden.Warnings, printWarning);
  llvm::for_each(Done.Hidden.Notes, printNote);
  for (const UncheckedFunction &Each : Done.Document.Unchecked)
    printWarning(toString(Each.Where) + ": " + describeUnchecked(Each));
  const std::vector<Unit> &Units = Done.Document.Units;
  for (const Unit &Each : llvm::make_filter_range(Units, hasFailed))
    printError(
        Each.File + " was not analysed: " +
        (Each.Error.value_or("").find('\n') == std::string::npos ? "" : "\n") +
        Each.Error.value_or("no cause was given"));
  if (size_t Failed = llvm::count_if(Units, hasFailed);
      Failed && Units.size() > 1)
    printError(llvm::Twine(Failed) + " of " + countOf(Units.size(), "unit") +
               " could not be analysed, so the result is incomplete");
  return llvm::Error::success();
}

void noteUnmatchedFilter(const std::string &Filter, const Analysis &Done) {
  llvm::Regex Pattern(Filter);
  const Result &Document = Done.Document;
  if (!Document.Part &&
      llvm::none_of(llvm::make_first_range(Document.MadeFrom->Sources),
                    [&](llvm::StringRef File) {
                      return !isCxxSource(File) &&
                             (Pattern.match(File) ||
                              Pattern.match(pathFrom(Done.Root, File)));
                    }))
    printNote("--header-filter '" + Filter +
              "' matches none of the project's headers");
}

llvm::Expected<Result> runPlan(const Arguments &Given, const Plan &Planned,
                               Analysis &Done) {
  RunOutcome Outcome = runUnits(Planned.Units, Done.Running);
  Done.Readers = std::move(Outcome.Readers);
  if (Outcome.OutputThatWasRead)
    if (llvm::Error Refused = Given.checkOutputs(*Outcome.OutputThatWasRead))
      return Refused;
  if (Outcome.CacheError)
    printWarning("results were not cached: " + *Outcome.CacheError);
  if (Given.has("-v"))
    printNote(countOf(Planned.Units.size(), "unit") + " under " + Planned.Root +
              ", " + llvm::Twine(Outcome.CacheHits) + " from the cache");
  if (Given.has("-v") && Outcome.PreambleUses + Outcome.PreamblesBuilt > 0)
    printNote(countOf(Outcome.PreamblesBuilt, "preamble") + " built, and " +
              countOf(Outcome.PreambleUses, "unit") + " began with one");
  Outcome.Document.HasFrames = Planned.HasFrames;
  return std::move(Outcome.Document);
}

/// Before the analysis, which a wrong revision would waste.
llvm::Error readSince(const Arguments &Given, const Plan &Planned,
                      Analysis &Done) {
  if (llvm::Error Failure =
          readChanges(Done.Root, Given.value("--since")).moveInto(Done.Since))
    return createStringError("--since: " + toString(std::move(Failure)));
  std::erase_if(Done.Since->Added,
                std::bind_front(&Plan::isGenerated, &Planned));
  Done.Running.Memory = std::make_shared<RunMemory>();
  return llvm::Error::success();
}

llvm::Expected<Analysis> analyseSources(const Arguments &Given,
                                        llvm::ArrayRef<std::string> Paths,
                                        Wanted What) {
  RuleSettings Settings;
  if (llvm::Error Invalid = readRuleSettings(Given, Settings))
    return Invalid;
  std::optional<Shard> Part;
  if (Given.has("--shard")) {
    Part = parseShard(Given.value("--shard"));
    if (!Part)
      return Given.invalid("--shard", "K/N with K from 1 to N, as in 2/8");
  }
  llvm::Expected<ProjectInput> Input = readProjectInput(Given, Paths);
  if (!Input)
    return Input.takeError();
  Input->Options.Frames =
      What == Wanted::Frames || What == Wanted::Trials || Settings.MaxFrameSize;
  if (What == Wanted::Models)
    Input->Options.InferModels = Given.Operands.front();
  llvm::Expected<RunOptions> Running = readRunOptions(Given);
  if (!Running)
    return Running.takeError();
  Running->Progress = printProgress;
  if (What == Wanted::Trials)
    Running->Parses += ParsesForTrials;
  llvm::Expected<Plan> Planned = planRun(*Input);
  if (!Planned)
    return Planned.takeError();
  if (llvm::Error Refused = Given.checkOutputs(Planned->Inputs))
    return Refused;
  if (Part)
    keepShard(*Planned, Settings, *Part);
  llvm::for_each(Planned->Notes, printNote);

  Analysis Done{{.Root = Planned->Root, .Running = *Running}};
  if (Given.has("--since"))
    if (llvm::Error Failure = readSince(Given, *Planned, Done))
      return Failure;
  Result &Document = Done.Document;
  ConfigFinder Configs(Done.Root, Input->ConfigFile);
  // Only now is it known which headers there are, and one may have a limit.
  for (std::optional<std::string> Limits;; Planned->wantFrames()) {
    if (llvm::Error Failure = runPlan(Given, *Planned, Done).moveInto(Document))
      return Failure;
    Document.Settings = Settings;
    if (Document.HasFrames)
      break;
    if (llvm::Error Invalid =
            findFrameLimits(Document, Configs).moveInto(Limits))
      return Invalid;
    if (!Limits)
      break;
  }
  Done.IsWholeProject = !Part && Planned->IsWhole;
  Document.Part = std::move(Part);
  if (!Document.MadeFrom)
    Document.MadeFrom = Provenance{std::string(releaseVersion())};
  // Each machine that runs a shard generates its own.
  if (Document.Part)
    std::erase_if(Document.MadeFrom->Sources, [&](const auto &Each) {
      return Planned->isGenerated(pathFrom(Done.Root, Each.first));
    });
  Done.Units = std::move(Planned->Units);
  if (Input->Options.HeaderFilter)
    noteUnmatchedFilter(*Input->Options.HeaderFilter, Done);
  if (llvm::Error Failure = linkResult(Document))
    return Failure;
  Done.Unselected = Document.Findings;
  deduplicate(Done.Unselected);
  if (llvm::Error Failure = finish(Given, Done, Configs))
    return Failure;
  return Done;
}

/// A saved result does not say where its checkout is, since that may move.
std::optional<std::string> findCheckout(const Arguments &Given,
                                        const Result &Document,
                                        llvm::StringRef SavedFile) {
  std::vector<std::string> Names;
  Names.reserve(Document.Units.size());
  for (const Unit &Each : Document.Units)
    Names.push_back(Each.File);
  // The units of a unity build lie in the build folder, which may be gone.
  for (const Coroutine &Each : Document.Coroutines)
    Names.push_back(Each.Where.File);
  for (const Finding &Each : Document.Findings)
    Names.push_back(Each.Where.File);
  std::erase_if(Names, [](llvm::StringRef Name) {
    return llvm::sys::path::is_absolute(Name);
  });
  if (Given.has("--root") || Names.empty())
    return realPath(Given.value("--root"));
  if (std::optional<std::string> Above = folderHolding(realPath("."), Names))
    return Above;
  return folderHolding(realPath(SavedFile), Names);
}

/// Drops what was found again although the saved results had left it out. Only
/// a finding that spans several of them can be new.
void dropExcused(std::vector<Finding> &Findings,
                 llvm::ArrayRef<Finding> Selected, bool IsWhole) {
  std::set<std::pair<Location, Rule>> Kept;
  for (const Finding &Each : Selected)
    Kept.emplace(Each.Where, Each.Kind);
  std::erase_if(Findings, [&](const Finding &Each) {
    return (IsWhole || Each.Kind == Rule::FrameTooLarge) &&
           !Kept.contains({Each.Where, Each.Kind});
  });
}

llvm::Expected<Analysis> loadSaved(const Arguments &Given,
                                   llvm::ArrayRef<std::string> Paths,
                                   bool Complete) {
  if (Given.has("--root") &&
      !llvm::sys::fs::is_directory(Given.value("--root")))
    return createStringError("--root: " + Given.value("--root") +
                             " is no folder");
  llvm::Expected<SavedResults> Saved =
      readSaved(Paths, Complete, Given.value("--root"));
  if (!Saved)
    return Saved.takeError();
  // A merge may replace one of its parts, since it keeps all that they hold.
  if (!Complete)
    if (llvm::Error Refused = Given.checkOutputs(Saved->Files))
      return Refused;
  Analysis Done{{.Document = std::move(Saved->Document)}};
  Result &Document = Done.Document;
  RuleSettings Before = Document.Settings;
  if (llvm::Error Invalid = readRuleSettings(Given, Document.Settings))
    return Invalid;
  if (Given.has("--max-frame-size") && !Document.HasFrames)
    return createStringError(
        "--max-frame-size needs frames, and " + Paths.front() +
        " has none; save one with `awaitlens audit --format=json`");
  if (!Saved->HasCandidates && Document.Settings.Strict != Before.Strict)
    printWarning(Paths.front() + " was saved without --strict, so most of the "
                                 "findings that --strict adds are not in it");
  if (Document.Part)
    printWarning(onlyAShard(Paths.front(), *Document.Part));

  std::optional<std::string> Checkout =
      findCheckout(Given, Document, Paths.front());
  Done.Root = Checkout.value_or(realPath("."));
  if (!Checkout) {
    // Without the sources, only the parts know what NOLINT left out.
    Document.Findings = Saved->Selected;
    printWarning("cannot find the sources, nor their configuration and NOLINT "
                 "comments; run in the checkout, or give --root");
  }
  Done.IsUnlinked =
      !Saved->IsFinished && llvm::any_of(Document.Units, hasOutdatedFacts);
  if (Done.IsUnlinked)
    printError("an earlier awaitlens saved these parts; all that they hold is "
               "kept, but findings across units need a new analysis");
  if (!Saved->IsFinished)
    if (llvm::Error Failure = linkResult(Document))
      return Failure;
  ConfigFinder Configs(Done.Root, Given.value("--config"));
  if (llvm::Error Failure = finish(Given, Done, Configs))
    return Failure;
  if (!Checkout && !Given.has("--max-frame-size"))
    dropExcused(Document.Findings, Saved->Selected,
                /*IsWhole=*/Paths.size() == 1 && !Complete);
  return Done;
}

} // namespace

ExitStatus Analysis::status(ExitStatus Otherwise) const {
  return IsUnlinked || hasFailedUnit() ? ExitStatus::Failure : Otherwise;
}

llvm::Expected<Analysis> analyseInput(const Arguments &Given,
                                      llvm::ArrayRef<std::string> Paths,
                                      Wanted What) {
  if (!Given.has("--from"))
    return analyseSources(Given, Paths, What);
  if (!Paths.empty() || Given.CompilerFlags)
    return createStringError(
        "--from analyses nothing, so it takes no source file or flag");
  if (llvm::Error Misfit = checkFitsSavedResult(Given))
    return Misfit;
  llvm::Expected<Analysis> Loaded =
      loadSaved(Given, Given.values("--from"), /*Complete=*/false);
  if (Loaded && What == Wanted::Frames && !Loaded->Document.HasFrames)
    return createStringError(
        Given.value("--from") +
        " has no frames; save one with `awaitlens audit --format=json`");
  return Loaded;
}

llvm::Expected<Analysis> mergeSaved(const Arguments &Given,
                                    llvm::ArrayRef<std::string> Paths) {
  return loadSaved(Given, Paths, /*Complete=*/true);
}

bool acceptsSubstitutes(const Arguments &Given,
                        const std::set<std::string> &Causes) {
  if (Causes.empty() || Given.has("--builtin-clang"))
    return true;
  for (const std::string &Cause : Causes)
    printError("cannot judge the sizes that ship: " + Cause);
  printNote("analyse with --build-compiler or --gcc=PATH for the build's own "
            "sizes, or give --builtin-clang to judge these");
  return false;
}

llvm::Expected<Result> readWholeResult(const std::string &File) {
  llvm::Expected<Result> Read = readResult(File);
  if (Read && Read->Part && Read->Part->Count > 1)
    return createStringError(onlyAShard(File, *Read->Part) +
                             "; `awaitlens merge` joins the shards");
  return Read;
}

llvm::Expected<ExitStatus> deliver(const Arguments &Given, ExitStatus Status,
                                   Writer Write) {
  if (llvm::Error Unwritten = writeOutput(Given.value("-o"), Write))
    return Unwritten;
  return Status;
}

} // namespace awaitlens
