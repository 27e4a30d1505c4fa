#include "Input.h"

#include "Config/BuiltinModels.h"
#include "Console.h"
#include "Driver/Paths.h"
#include "Driver/Root.h"
#include "Driver/Saved.h"
#include "Driver/Shards.h"
#include "Report/Terminal.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using llvm::createStringError;

namespace awaitlens {
namespace {

bool hasFailed(const Unit &Each) { return Each.Status == UnitStatus::Failed; }

llvm::Error finish(Analysis &Done, ConfigFinder &Configs) {
  SourceFiles Sources(Done.Root);
  if (llvm::Error Failure =
          finishResult(Done.Document, Configs, Sources).moveInto(Done.Hidden))
    return Failure;
  for (const std::string &Warning : Done.Hidden.Warnings)
    printWarning(Warning);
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

/// Gives each unit its options, and says whether frames are computed.
llvm::Expected<bool> configure(std::vector<PlannedUnit> &Units,
                               AnalysisOptions Options, ConfigFinder &Configs) {
  for (PlannedUnit &Each : Units) {
    llvm::Expected<const Config &> Governing = Configs.forFile(Each.Name);
    if (!Governing)
      return Governing.takeError();
    Options.Frames |= Governing->hasFrameLimits();
    Each.ConfigText = Governing->Text;
    Each.Options.Models = Governing->Models;
  }
  if (!Options.Frames)
    Options.Gcc.reset();
  for (PlannedUnit &Each : Units) {
    Options.Models = withBuiltinModels(Each.Options.Models);
    Each.Options = Options;
  }
  return Options.Frames;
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
  llvm::Expected<AnalysisOptions> Options = readAnalysisOptions(Given);
  if (!Options)
    return Options.takeError();
  llvm::Expected<RunOptions> Running = readRunOptions(Given);
  if (!Running)
    return Running.takeError();
  llvm::Expected<Plan> Planned = planRun(projectInput(Given, Paths));
  if (!Planned)
    return Planned.takeError();

  Analysis Done{.Root = Planned->Root,
                .Units = std::move(Planned->Units),
                .Limits = Running->Limits};
  Options->Root = Done.Root;
  Options->Frames = What == Wanted::Frames || Settings.MaxFrameSize;
  ConfigFinder Configs(Done.Root, Given.value("--config"));
  llvm::Expected<bool> HasFrames = configure(Done.Units, *Options, Configs);
  if (!HasFrames)
    return HasFrames.takeError();
  if (Part)
    keepShard(Done.Units, Settings, *Part);
  for (const std::string &Note : Planned->Notes)
    printNote(Note);
  if (*HasFrames && !Options->Gcc &&
      llvm::any_of(Done.Units, std::mem_fn(&PlannedUnit::BuiltByGcc)))
    printNote("this project is built with GCC, but the sizes shown are "
              "Clang's; --gcc gives GCC's");

  Running->Progress = printProgress;
  RunOutcome Outcome = runUnits(Done.Units, *Running);
  if (Outcome.CacheError)
    printWarning("results were not cached: " + *Outcome.CacheError);
  if (Given.has("-v"))
    printNote(countOf(Done.Units.size(), "unit") + " under " + Done.Root +
              ", " + llvm::Twine(Outcome.CacheHits) + " from the cache");
  Done.Document = std::move(Outcome.Document);
  Done.Document.HasFrames = *HasFrames;
  Done.Document.Settings = std::move(Settings);
  Done.Document.Part = std::move(Part);
  if (llvm::Error Failure = finish(Done, Configs))
    return Failure;
  return Done;
}

/// A saved result does not say where its checkout is, since that may move.
std::optional<std::string> findCheckout(const Arguments &Given,
                                        const Result &Document,
                                        llvm::StringRef SavedFile) {
  std::vector<std::string> Names;
  for (const Unit &Each : Document.Units)
    if (llvm::sys::path::is_relative(Each.File))
      Names.push_back(Each.File);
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
  llvm::Expected<SavedResults> Saved = readSaved(Paths, Complete);
  if (!Saved)
    return Saved.takeError();
  Analysis Done{.Document = std::move(Saved->Document)};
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
    printWarning(Paths.front() + " is only shard " +
                 llvm::Twine(Document.Part->Index) + "/" +
                 llvm::Twine(Document.Part->Count) + " of its run");

  std::optional<std::string> Checkout =
      findCheckout(Given, Document, Paths.front());
  Done.Root = Checkout.value_or(realPath("."));
  if (!Checkout) {
    // Without the sources, only the parts know what NOLINT left out.
    Document.Findings = Saved->Selected;
    printWarning("cannot find the sources, nor their configuration and NOLINT "
                 "comments; run in the checkout, or give --root");
  }
  ConfigFinder Configs(Done.Root, Given.value("--config"));
  if (llvm::Error Failure = finish(Done, Configs))
    return Failure;
  if (!Checkout && !Given.has("--max-frame-size"))
    dropExcused(Document.Findings, Saved->Selected,
                /*IsWhole=*/Paths.size() == 1 && !Complete);
  return Done;
}

} // namespace

ExitStatus Analysis::status(ExitStatus Otherwise) const {
  return llvm::any_of(Document.Units, hasFailed) ? ExitStatus::Failure
                                                 : Otherwise;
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

llvm::Expected<ExitStatus> deliver(const Arguments &Given, ExitStatus Status,
                                   Writer Write) {
  if (llvm::Error Unwritten = writeOutput(Given.value("-o"), Write))
    return Unwritten;
  return Status;
}

} // namespace awaitlens
