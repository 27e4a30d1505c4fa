#include "Driver/Omissions.h"

#include "Report/Terminal.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

std::string describe(const FrameLimit &Limit) {
  std::vector<std::string> Globs;
  llvm::append_range(Globs, llvm::concat<const std::string>(
                                Limit.Names, Limit.Paths, Limit.TaskTypes));
  return llvm::join(Globs, ", ");
}

} // namespace

std::vector<std::string> describeHidden(const Result &Document,
                                        const Selection &Selected) {
  std::vector<std::string> Lines;
  auto Add = [&](size_t Coroutines, size_t Findings, llvm::StringRef Cause) {
    std::vector<std::string> Counts;
    if (Coroutines)
      Counts.push_back(countOf(Coroutines, "coroutine"));
    if (Findings)
      Counts.push_back(countOf(Findings, "finding"));
    if (!Counts.empty())
      Lines.push_back(llvm::join(Counts, " and ") + " hidden " + Cause.str());
  };
  std::map<std::pair<HiddenBy, HiddenKind>, size_t> Counts;
  for (const HiddenItem &Each : Document.Hidden)
    ++Counts[{Each.Cause, Each.Kind}];
  for (auto [Cause, Words] :
       {std::pair(HiddenBy::SystemHeader,
                  "in system headers; --system-headers shows them"),
        std::pair(HiddenBy::HeaderFilter, "by --header-filter"),
        std::pair(HiddenBy::UnchosenSource,
                  "in sources of a unity build that were not chosen")})
    Add(Counts[{Cause, HiddenKind::Coroutine}],
        Counts[{Cause, HiddenKind::Finding}], Words);
  Add(0, Selected.Excluded, "by the configuration's `exclude`");
  Add(0, Selected.TurnedOff, "by rules that are turned off");
  return Lines;
}

std::vector<std::string> describeUnmatched(const Result &Document,
                                           const ConfigFinder &Configs) {
  std::vector<std::string> Lines, Files;
  if (Document.MadeFrom)
    for (const std::string &File :
         llvm::make_first_range(Document.MadeFrom->Sources))
      Files.push_back(Configs.absolutePath(File));
  for (const Config &Each : llvm::make_second_range(Configs.loaded())) {
    for (const FrameLimit &Limit : Each.FrameLimits)
      if (Document.HasFrames &&
          llvm::none_of(Document.Coroutines, [&](const Coroutine &Coro) {
            return Each.matches(Limit, Coro,
                                Configs.absolutePath(Coro.Where.File));
          }))
        Lines.push_back(Each.File + ": the frame-limits entry '" +
                        describe(Limit) + "' matches no coroutine");
    auto CheckGlobs = [&](const char *Key, llvm::ArrayRef<std::string> Globs) {
      for (const std::string &Glob : Globs)
        if (!Files.empty() && llvm::none_of(Files, [&](llvm::StringRef File) {
              return Each.matches(Glob, File);
            }))
          Lines.push_back(Each.File + ": '" + Glob + "' in " + Key +
                          " matches no file that was analysed");
    };
    CheckGlobs("exclude", Each.Exclude);
    for (const PathOverride &Override : Each.Overrides)
      CheckGlobs("overrides", Override.Paths);
  }
  return Lines;
}

} // namespace awaitlens
