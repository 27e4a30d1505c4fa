#include "Shrink/Search.h"
#include "Shrink/Advice.h"
#include "Sizes/FrameParts.h"

namespace awaitlens {

namespace {

/// After so many faults a coroutine gets no new edit in that stage, and after
/// two more it gives up those that it was trying.
constexpr unsigned MostAlternatives = 2;

size_t elisionsOf(const Coroutine &Subject) {
  return llvm::count_if(Subject.Calls, std::mem_fn(&CoroutineCall::Elided));
}

bool shareTarget(const Edit &A, const Edit &B) {
  return A.Site == B.Site && llvm::any_of(A.Targets, [&](VariableId Each) {
           return llvm::is_contained(B.Targets, Each);
         });
}

bool makesChild(const Edit &Change) {
  return Change.Kind == EditKind::ExtractCoroutine;
}

/// Safe edits, then those to review, and last those that add a coroutine.
int stageOf(const Edit &Change) {
  return !Change.isSafe() + makesChild(Change);
}

} // namespace

Search::Search(Trial Start, const std::vector<Edit> &Candidates,
               const SourceTexts &Sources)
    : Sources(Sources), Baseline(std::move(Start)), AfterSafe(Baseline),
      Current(Baseline), Pending(Candidates.begin(), Candidates.end()),
      Width(Candidates.size()) {
  std::map<Location, std::map<VariableId, uint64_t>> Stacked;
  for (Edit &Each : Pending) {
    if (!Each.isSafe())
      continue;
    // Of the edits for one occupant, only one is kept.
    std::map<VariableId, uint64_t> Moved = Stacked[Each.Site];
    Moved[Each.Targets.front()] = Each.Bytes;
    if (llvm::sum_of(llvm::make_second_range(Moved)) > MostForTheStack)
      Each.Concerns.emplace_back(
          "with the other edits, it moves over 64 KiB to the stack");
    else
      Stacked[Each.Site] = std::move(Moved);
  }
  Pending.sort(
      [](const Edit &A, const Edit &B) { return stageOf(A) < stageOf(B); });
}

std::pair<size_t, size_t> Search::rangeAt(const Location &Site) const {
  auto Found = std::ranges::equal_range(
      Baseline.Coroutines, Site, {},
      [](const Compiled &Each) { return Each.Value.Where; });
  return {Found.begin() - Baseline.Coroutines.begin(),
          Found.end() - Baseline.Coroutines.begin()};
}

size_t Search::largestAt(const Location &Site) const {
  auto [Largest, End] = rangeAt(Site);
  for (size_t Each = Largest; Each < End; ++Each)
    if (measuredSize(Baseline.Coroutines[Each].Value) >
        measuredSize(Baseline.Coroutines[Largest].Value))
      Largest = Each;
  return Largest;
}

bool Search::fitsTrial(const Edit &Change) const {
  size_t Count = 0;
  for (const auto &[Site, Edits] : Tried)
    for (Candidate Other : Edits)
      if (++Count >= Width || stageOf(*Other) != stageOf(Change) ||
          overlap(*Other, Change) || shareTarget(*Other, Change))
        return false;
  return true;
}

std::vector<const Edit *> Search::nextTrial() {
  Tried.clear();
  std::vector<const Edit *> Edits;
  for (auto Each = Pending.begin(); Each != Pending.end(); ++Each)
    if (fitsTrial(*Each)) {
      Tried[Each->Site].push_back(Each);
      Edits.push_back(&*Each);
    }
  if (!Edits.empty())
    for (const MeasuredEdit &Each : Kept)
      Edits.push_back(&Each.Change);
  return Edits;
}

bool Search::measures(size_t Index) const {
  if (Index >= Baseline.Coroutines.size())
    return false;
  const Location &Site = Baseline.Coroutines[Index].Value.Where;
  return Tried.contains(Site) ||
         llvm::any_of(Kept, [&](const MeasuredEdit &Each) {
           return Each.Change.Site == Site;
         });
}

std::optional<Search::Candidate> Search::blame(const Location &Where,
                                               const Location *Site) const {
  std::map<Span, std::pair<const Replacement *, std::optional<Candidate>>>
      InOrder;
  for (const MeasuredEdit &Each : Kept)
    for (const Replacement &Change : Each.Change.Replacements)
      if (Each.Change.Site.File == Where.File)
        InOrder[Change.Old] = {&Change, std::nullopt};
  for (const auto &[Own, Edits] : Tried)
    for (Candidate Each : Edits)
      for (const Replacement &Change : Each->Replacements)
        if (Own.File == Where.File)
          InOrder[Change.Old] = {&Change, !Site || Own == *Site
                                              ? std::optional(Each)
                                              : std::nullopt};
  std::optional<Candidate> Found;
  size_t Line = 1, Read = 0;
  for (const auto &[Change, Owner] : llvm::make_second_range(InOrder)) {
    Line += llvm::StringRef(Sources.at(Where.File))
                .slice(Read, Change->Old.Begin)
                .count('\n');
    if (Owner && (Line <= Where.Line || (Site && !Found)))
      Found = Owner;
    Line += llvm::count(Change->Text, '\n');
    Read = Change->Old.End;
  }
  return Found;
}

std::vector<Search::Candidate> Search::faultsAt(const Location &Site,
                                                const Trial &Measured) const {
  const std::vector<Candidate> &Edits = Tried.at(Site);
  const Edit &First = *Edits.front();
  for (auto [Index, End] = rangeAt(Site); Index < End; ++Index) {
    const Compiled &Before = Current.Coroutines[Index],
                   &After = Measured.Coroutines[Index];
    if (std::optional<Location> Harm =
            makesChild(First) ? std::nullopt
                              : findHarm(Before, After, First.isSafe()))
      return {blame(*Harm, &Site).value_or(Edits.back())};
    // Losing an elision makes a frame smaller, but only by allocating another.
    if (measuredSize(After.Value) > measuredSize(Before.Value) ||
        (elisionsOf(After.Value) < elisionsOf(Before.Value) &&
         !makesChild(First)))
      return {Edits.back()};
  }

  size_t Largest = largestAt(Site);
  const Coroutine &Before = Current.Coroutines[Largest].Value,
                  &After = Measured.Coroutines[Largest].Value;
  std::map<std::string, int> Freed;
  for (auto [Frame, Step] : {std::pair(&Before, 1), {&After, -1}})
    if (measuredSize(*Frame))
      for (const FramePart &Each : partsOf(*Frame))
        Freed[Each.Id ? Frame->Variables[*Each.Id].Name : ""] += Step;
  std::vector<Candidate> Useless;
  for (Candidate Each : Edits)
    if (llvm::count_if(Each->Targets, [&](VariableId Id) {
          return Freed
                     [Baseline.Coroutines[Largest].Value.Variables[Id].Name]-- >
                 0;
        }) == 0)
      Useless.push_back(Each);
  bool Saves =
      measuredSize(After) && measuredSize(After) < measuredSize(Before);
  return Saves || !Useless.empty() ? Useless : Edits;
}

void Search::keepTrial(Trial Measured) {
  for (const auto &[Site, Edits] : Tried) {
    Edit All = *Edits.front();
    for (Candidate Each : llvm::drop_begin(Edits))
      All = combine(All, *Each).value_or(All);
    size_t Largest = largestAt(Site);
    Kept.push_back({All, measuredSize(Current.Coroutines[Largest].Value),
                    measuredSize(Measured.Coroutines[Largest].Value),
                    All.isSafe()});
  }
  for (auto [Index, Each] : llvm::enumerate(Measured.Coroutines))
    if (!measures(Index))
      Each.Value = Current.Coroutines[Index].Value;
  if (Kept.back().Safe)
    AfterSafe = Measured;
  for (const MeasuredEdit &New : llvm::ArrayRef(Kept).take_back(Tried.size()))
    Pending.remove_if([&](const Edit &Other) {
      return overlap(Other, New.Change) || shareTarget(Other, New.Change);
    });
  Current = std::move(Measured);
}

void Search::record(Trial Measured) {
  std::vector<Candidate> Faults, All;
  for (const std::vector<Candidate> &Edits : llvm::make_second_range(Tried))
    llvm::append_range(All, Edits);
  bool IsSound = Measured.compiles() &&
                 Measured.Coroutines.size() == Current.Coroutines.size() &&
                 Measured.ProvenFindings <= Current.ProvenFindings;
  if (IsSound)
    for (const Location &Site : llvm::make_first_range(Tried))
      llvm::append_range(Faults, faultsAt(Site, Measured));
  for (const Location &Error : Measured.Errors)
    if (std::optional<Candidate> Cause = blame(Error, nullptr);
        Cause && !llvm::is_contained(Faults, *Cause))
      Faults.push_back(*Cause);
  if (!IsSound && All.size() == 1)
    Faults = All;
  Width = IsSound || !Faults.empty() ? std::max(Width, 2 * All.size())
                                     : All.size() / 2;
  if (IsSound && Faults.empty())
    return keepTrial(std::move(Measured));
  drop(Faults);
}

void Search::drop(const std::vector<Candidate> &Faults) {
  Dropped += Faults.size();
  std::set<std::pair<Location, int>> Failed;
  for (Candidate Each : Faults) {
    Failed.emplace(Each->Site, stageOf(*Each));
    std::erase(Tried[Each->Site], Each);
    Pending.erase(Each);
  }
  // One stubborn coroutine must not cost a compilation for each alternative.
  for (const std::pair<Location, int> &Key : Failed) {
    unsigned Count = ++Failures[Key];
    Pending.remove_if([&](const Edit &Other) {
      bool IsTried = llvm::any_of(
          Tried[Key.first], [&](Candidate Each) { return &*Each == &Other; });
      return std::pair(Other.Site, stageOf(Other)) == Key &&
             Count >= MostAlternatives + (IsTried ? 2 : 0);
    });
  }
}

FramePlan Search::planFor(const Location &Site) const {
  size_t Largest = largestAt(Site);
  const Coroutine &Original = Baseline.Coroutines[Largest].Value;
  const Coroutine &Edited = Current.Coroutines[Largest].Value;
  FramePlan Plan{.Name = Original.Name,
                 .Symbol = Original.Symbol,
                 .Where = Site,
                 .Before = measuredSize(Original),
                 .AfterSafe = measuredSize(AfterSafe.Coroutines[Largest].Value),
                 .After = measuredSize(Edited),
                 .Floor = Original.Layout->Floor,
                 .Hints = adviseOn(Original, Edited)};
  for (const MeasuredEdit &Each : Kept)
    if (Each.Change.Site == Site)
      Plan.Edits.push_back(Each);
  return Plan;
}

} // namespace awaitlens
