#include "Shrink/Search.h"

#include "Shrink/Advice.h"
#include "Sizes/Matching.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {
namespace {

/// No edit adds a coroutine or moves one past another, so this order survives
/// where symbols, which number lambdas, do not.
Result inSourceOrder(Result Analysed) {
  llvm::stable_sort(
      Analysed.Coroutines, [](const Coroutine &A, const Coroutine &B) {
        if (A.Where != B.Where)
          return A.Where < B.Where;
        return withoutPositions(A.FullName) < withoutPositions(B.FullName);
      });
  return Analysed;
}

size_t elisionsOf(const Coroutine &Subject) {
  return llvm::count_if(Subject.Calls, std::mem_fn(&CoroutineCall::Elided));
}

size_t provenFindings(const Result &Analysed) {
  return llvm::count_if(Analysed.Findings,
                        [](const Finding &Each) { return !Each.Strict; });
}

} // namespace

uint64_t measuredSize(const Coroutine &Subject) {
  const std::optional<Frame> &Layout = Subject.Layout;
  return Layout && Layout->Source != FrameSource::Estimate ? Layout->Size : 0;
}

Search::Search(Result Start, const std::vector<Edit> &Candidates)
    : Baseline(inSourceOrder(std::move(Start))), AfterSafe(Baseline),
      Current(Baseline), Pending(Candidates.begin(), Candidates.end()),
      Width(Candidates.size()) {
  Pending.sort([&](const Edit &A, const Edit &B) {
    return std::pair(!A.isSafe(), embedsFrames(A)) <
           std::pair(!B.isSafe(), embedsFrames(B));
  });
}

size_t Search::largestAt(const Location &Site) const {
  const std::vector<Coroutine> &All = Baseline.Coroutines;
  auto [First, Last] = std::equal_range(
      All.begin(), All.end(), Coroutine{.Where = Site},
      [](const Coroutine &A, const Coroutine &B) { return A.Where < B.Where; });
  return std::ranges::max_element(First, Last, {}, measuredSize) - All.begin();
}

bool Search::embedsFrames(const Edit &Change) const {
  return elisionsOf(Baseline.Coroutines[largestAt(Change.Site)]) > 0;
}

bool Search::fitsTrial(const Edit &Change) const {
  // Such a frame shrinks with its callees, so only alone is a saving its own.
  if (!Trial.empty() && embedsFrames(Change))
    return false;
  return Trial.size() < Width &&
         llvm::all_of(
             Trial,
             [&](Candidate Other) {
               return Other->isSafe() == Change.isSafe() &&
                      Other->Site != Change.Site && !overlap(*Other, Change);
             });
}

std::vector<const Edit *> Search::nextTrial() {
  Trial.clear();
  for (auto Each = Pending.begin(); Each != Pending.end(); ++Each)
    if (fitsTrial(*Each))
      Trial.push_back(Each);
  std::vector<const Edit *> Edits;
  if (Trial.empty())
    return Edits;
  for (const MeasuredEdit &Each : Kept)
    Edits.push_back(&Each.Change);
  for (Candidate Each : Trial)
    Edits.push_back(&*Each);
  return Edits;
}

bool Search::isSound(const Result &Measured) const {
  return Measured.Units.front().Status == UnitStatus::Ok &&
         Measured.Coroutines.size() == Current.Coroutines.size() &&
         provenFindings(Measured) <= provenFindings(Current);
}

bool Search::saves(const Edit &Change, const Result &Measured) const {
  // Losing an elision makes a frame smaller, but only by allocating another.
  for (auto [Original, Before, After] :
       llvm::zip(Baseline.Coroutines, Current.Coroutines, Measured.Coroutines))
    if (Original.Where == Change.Site &&
        (measuredSize(After) > measuredSize(Before) ||
         elisionsOf(After) < elisionsOf(Before)))
      return false;
  size_t Largest = largestAt(Change.Site);
  uint64_t Size = measuredSize(Measured.Coroutines[Largest]);
  return Size && Size < measuredSize(Current.Coroutines[Largest]);
}

void Search::drop(Candidate Change) {
  Pending.erase(Change);
  ++Dropped;
}

void Search::keepTrial(Result Measured) {
  if (Trial.front()->isSafe())
    AfterSafe = Measured;
  for (Candidate Each : Trial) {
    size_t Largest = largestAt(Each->Site);
    Kept.push_back({*Each, measuredSize(Current.Coroutines[Largest]),
                    measuredSize(Measured.Coroutines[Largest]),
                    Each->isSafe()});
    Pending.erase(Each);
    // No other edit of the trial overlaps it, so their iterators stay valid.
    Pending.remove_if(
        [&](const Edit &Other) { return overlap(Other, Kept.back().Change); });
  }
  Current = std::move(Measured);
}

void Search::record(Result Measured) {
  Measured = inSourceOrder(std::move(Measured));
  if (!isSound(Measured)) {
    if (Trial.size() == 1)
      drop(Trial.front());
    Width = (Trial.size() + 1) / 2;
    return;
  }
  unsigned DroppedBefore = Dropped;
  for (Candidate Each : Trial)
    if (!saves(*Each, Measured))
      drop(Each);
  if (Dropped == DroppedBefore)
    keepTrial(std::move(Measured));
  Width = std::max(Width, 2 * Trial.size());
}

FramePlan Search::planFor(const Location &Site) const {
  size_t Largest = largestAt(Site);
  const Coroutine &Original = Baseline.Coroutines[Largest];
  FramePlan Plan{.Name = Original.Name,
                 .Symbol = Original.Symbol,
                 .Where = Site,
                 .Before = measuredSize(Original),
                 .AfterSafe = measuredSize(AfterSafe.Coroutines[Largest]),
                 .After = measuredSize(Current.Coroutines[Largest]),
                 .Hints = adviseOn(Original, Current.Coroutines[Largest])};
  for (const MeasuredEdit &Each : Kept)
    if (Each.Change.Site == Site)
      Plan.Edits.push_back(Each);
  return Plan;
}

} // namespace awaitlens
