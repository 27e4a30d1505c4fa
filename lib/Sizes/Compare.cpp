#include "Sizes/Compare.h"

#include "Sizes/FrameParts.h"
#include "Sizes/Matching.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include <map>
#include <set>

namespace awaitlens {
namespace {

uint64_t changeOf(const auto &Change) {
  return llvm::AbsoluteDifference(Change.OldSize, Change.NewSize);
}

std::vector<VariableChange> changedVariables(const Coroutine &Old,
                                             const Coroutine &New) {
  std::map<std::string, VariableChange> ByName;
  for (const FramePart &Each : partsOf(Old))
    ByName[withoutPositions(Each.Name)].OldSize += Each.Bytes;
  for (const FramePart &Each : partsOf(New))
    ByName[withoutPositions(Each.Name)].NewSize += Each.Bytes;
  std::vector<VariableChange> Changes;
  for (auto &[Name, Sizes] : ByName)
    if (changeOf(Sizes))
      Changes.push_back({Name, Sizes.OldSize, Sizes.NewSize});
  llvm::stable_sort(Changes, [](const auto &A, const auto &B) {
    return changeOf(A) > changeOf(B);
  });
  return Changes;
}

/// A call that was merely deleted has lost nothing, so an elision is lost only
/// where an allocating call took its place.
std::vector<std::string> lostElisions(const std::vector<CoroutineCall> &Old,
                                      const std::vector<CoroutineCall> &New) {
  struct Gain {
    int Elided = 0, Allocated = 0;
  };
  std::map<std::string, Gain> ByCallee;
  for (auto [Side, Sign] : {std::pair{&Old, -1}, std::pair{&New, 1}})
    for (const CoroutineCall &Call : *Side) {
      Gain &Count = ByCallee[Call.Name];
      (Call.Elided ? Count.Elided : Count.Allocated) += Sign;
    }
  std::vector<std::string> Lost;
  for (auto &[Name, Count] : ByCallee)
    if (Count.Elided < 0 && Count.Allocated > 0)
      Lost.push_back(Name);
  return Lost;
}

std::vector<Launch> launchesNotElided(const Result &Old, const Result &New) {
  std::map<std::pair<std::string, std::string>,
           std::array<std::vector<CoroutineCall>, 2>>
      ByCaller;
  for (auto [Side, Analysed] : llvm::enumerate(std::array{&Old, &New}))
    for (const Launch &Each : Analysed->Launches)
      ByCaller[{Each.Call.Where.File, Each.Caller}][Side].push_back(Each.Call);
  std::vector<Launch> Lost;
  for (const auto &[Caller, Calls] : ByCaller)
    for (const std::string &Callee : lostElisions(Calls[0], Calls[1]))
      Lost.push_back({Caller.second,
                      *llvm::find_if(Calls[1], [&](const CoroutineCall &Each) {
                        return Each.Name == Callee && !Each.Elided;
                      })});
  return Lost;
}

/// Tells a coroutine that is missing from a result from one that is gone.
class FailedUnits {
public:
  explicit FailedUnits(const Result &Side) {
    for (const Unit &Each : Side.Units)
      if (Each.Status == UnitStatus::Failed)
        Files.insert(Each.File);
  }

  bool mayHide(const Coroutine &Subject) const {
    return llvm::any_of(Subject.Units, [&](const std::string &File) {
      return Files.contains(File);
    });
  }

private:
  std::set<std::string> Files;
};

bool isEstimate(const Coroutine *Side) {
  return Side && Side->Layout->Source == FrameSource::Estimate;
}

/// Each side is null or has a frame.
FrameChange describeChange(const Coroutine *Old, const Coroutine *New) {
  const Coroutine &Latest = New ? *New : *Old;
  FrameChange Change{.Kind = New ? ChangeKind::Added : ChangeKind::Removed,
                     .Name = Latest.Name,
                     .Where = Latest.Where,
                     .OldSize = Old ? Old->Layout->Size : 0,
                     .NewSize = New ? New->Layout->Size : 0,
                     .Estimated = isEstimate(Old) || isEstimate(New),
                     .Label = Latest.Label};
  if (!Old || !New)
    return Change;
  Change.Kind = Change.NewSize > Change.OldSize   ? ChangeKind::Grew
                : Change.NewSize < Change.OldSize ? ChangeKind::Shrank
                                                  : ChangeKind::SameSize;
  Change.Variables = changedVariables(*Old, *New);
  Change.ElisionsLost = lostElisions(Old->Calls, New->Calls);
  return Change;
}

/// For each unit the frames that it gives a coroutine, largest first.
std::map<std::string, std::vector<const Coroutine *>>
framesByUnit(const Coroutine &Subject) {
  std::map<std::string, std::vector<const Coroutine *>> Frames;
  for (const Coroutine &Each :
       llvm::concat<const Coroutine>(llvm::ArrayRef(Subject), Subject.Variants))
    if (Each.Layout)
      for (const std::string &Name : Each.Units)
        Frames[Name].push_back(&Each);
  return Frames;
}

/// The largest frames, and then each other pair that one unit has.
std::vector<FrameChange> describeChanges(const Coroutine *Old,
                                         const Coroutine &New) {
  std::vector<FrameChange> Changes{describeChange(Old, &New)};
  if (!Old || (Old->Variants.empty() && New.Variants.empty()))
    return Changes;
  std::map<std::pair<const Coroutine *, const Coroutine *>, size_t> Known{
      {{Old, &New}, 0}};
  auto OldFrames = framesByUnit(*Old);
  for (const auto &[Name, NewFrames] : framesByUnit(New))
    for (auto [Before, After] : llvm::zip(OldFrames[Name], NewFrames)) {
      auto [Entry, IsNew] = Known.try_emplace({Before, After}, Changes.size());
      if (IsNew)
        Changes.push_back(describeChange(Before, After));
      Changes[Entry->second].Units.push_back(Name);
    }
  return Changes;
}

std::vector<FrameChange> changedFrames(const Result &Earlier,
                                       const Result &Later) {
  const std::vector<Coroutine> &Old = Earlier.Coroutines,
                               &New = Later.Coroutines;
  FailedUnits FailedEarlier(Earlier), FailedLater(Later);
  std::vector<FrameChange> Changes;
  std::vector<bool> Kept(Old.size());
  for (auto [Id, Match] : llvm::enumerate(matchCoroutines(Old, New))) {
    if (!New[Id].Layout)
      continue;
    const Coroutine *Before = nullptr;
    if (Match && Old[*Match].Layout) {
      Before = &Old[*Match];
      Kept[*Match] = true;
    }
    for (FrameChange &Change : describeChanges(Before, New[Id])) {
      Change.Id = Id;
      if (!Before && FailedEarlier.mayHide(New[Id]))
        Change.Kind = ChangeKind::NotAnalysed;
      if (Change.Kind != ChangeKind::SameSize || !Change.ElisionsLost.empty())
        Changes.push_back(std::move(Change));
    }
  }
  for (auto [Id, Each] : llvm::enumerate(Old))
    if (Each.Layout && !Kept[Id])
      Changes.emplace_back(describeChange(&Each, nullptr)).Kind =
          FailedLater.mayHide(Each) ? ChangeKind::NotAnalysed
                                    : ChangeKind::Removed;
  llvm::stable_sort(Changes, [](const FrameChange &A, const FrameChange &B) {
    return std::pair(A.Kind, changeOf(B)) < std::pair(B.Kind, changeOf(A));
  });
  return Changes;
}

std::string identity(const Finding &Found) {
  return llvm::join_items('\n', std::string(nameOf(Found.Kind)),
                          Found.Where.File, Found.Function, Found.Subject);
}

std::vector<Finding> newFindings(const Result &Old, const Result &New) {
  std::multimap<std::string, const Finding *> Known;
  for (const Finding &Each : Old.Findings)
    Known.emplace(identity(Each), &Each);
  std::vector<Finding> Added;
  for (const Finding &Each : New.Findings) {
    auto [First, End] = Known.equal_range(identity(Each));
    auto Same = std::find_if(First, End, [&](const auto &Entry) {
      const std::optional<std::string> &Signature = Entry.second->Signature;
      return !Signature || !Each.Signature || Signature == Each.Signature;
    });
    if (Same == End)
      Added.push_back(Each);
    else
      Known.erase(Same);
  }
  return Added;
}

std::string toolchainsOf(const Result &Side) {
  std::set<std::string> All;
  for (const Unit &Each : Side.Units)
    if (const std::optional<Toolchain> &Tools = Each.Tools)
      All.insert(llvm::join_items(' ', Tools->Compiler, Tools->Optimization,
                                  Tools->Standard, Tools->Target));
  return llvm::join(All, ", ");
}

using FlagsByFile = std::map<std::string, std::set<std::string>>;

FlagsByFile flagsOf(const Result &Side) {
  FlagsByFile All;
  for (const Unit &Each : Side.Units)
    if (Each.Tools)
      All[Each.File].insert(Each.Flags.begin(), Each.Flags.end());
  return All;
}

/// The flags that a file of both sides has on this side only.
std::string flagsOnlyIn(const FlagsByFile &Side, const FlagsByFile &Other) {
  std::set<std::string> Only;
  for (const auto &[File, Flags] : Side)
    if (auto Twin = Other.find(File); Twin != Other.end())
      std::ranges::set_difference(Flags, Twin->second,
                                  std::inserter(Only, Only.end()));
  return llvm::join(Only, " ");
}

std::vector<std::string> doubts(const Result &Old, const Result &New) {
  std::vector<std::string> Warnings;
  std::string OldTools = toolchainsOf(Old), NewTools = toolchainsOf(New);
  if (OldTools != NewTools && !OldTools.empty() && !NewTools.empty())
    Warnings.push_back("the compilers differ: the old sizes are for " +
                       OldTools + ", the new ones for " + NewTools);
  FlagsByFile OldFlags = flagsOf(Old), NewFlags = flagsOf(New);
  auto DoubtSide = [&](const std::string &Name, const Result &Side,
                       const std::string &OwnFlags) {
    if (!OwnFlags.empty())
      Warnings.push_back("the flags differ: only the " + Name + " result has " +
                         OwnFlags);
    for (const Unit &Each : Side.Units)
      if (Each.Status == UnitStatus::Failed)
        Warnings.push_back(Each.File + " was not analysed in the " + Name +
                           " result, so its frames are missing there");
    if (!Side.HasFrames)
      Warnings.push_back("the " + Name +
                         " result has no frames; `audit --format=json` "
                         "writes them, and `lint` may not");
  };
  DoubtSide("old", Old, flagsOnlyIn(OldFlags, NewFlags));
  DoubtSide("new", New, flagsOnlyIn(NewFlags, OldFlags));
  return Warnings;
}

} // namespace

Comparison compareResults(const Result &Old, const Result &New) {
  Comparison Changes{.Warnings = doubts(Old, New),
                     .FramesCompared = Old.HasFrames && New.HasFrames,
                     .NewFindings = newFindings(Old, New)};
  if (Changes.FramesCompared) {
    Changes.Frames = changedFrames(Old, New);
    Changes.LaunchesNotElided = launchesNotElided(Old, New);
  }
  return Changes;
}

bool growsPast(const FrameChange &Change, uint64_t Bytes) {
  return Change.Kind == ChangeKind::Grew && !Change.Estimated &&
         changeOf(Change) > Bytes;
}

} // namespace awaitlens
