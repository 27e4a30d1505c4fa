// Decides which of one unit's edits to compile next, and which to keep.
#ifndef AWAITLENS_SHRINK_SEARCH_H
#define AWAITLENS_SHRINK_SEARCH_H

#include "Shrink/ShrinkPlan.h"
#include <list>

namespace awaitlens {

/// 0 unless a compiler laid the frame out.
uint64_t measuredSize(const Coroutine &Subject);

/// A compilation is the cost, so each trial holds one edit for every coroutine.
/// A trial is kept only when all its edits save bytes. Every size that is
/// reported therefore comes from compiling exactly the edits kept so far.
///
/// Safe edits go first, so that their savings do not rely on the others.
class Search {
public:
  /// Each candidate's Site is a coroutine of Baseline that has a frame.
  Search(Result Baseline, const std::vector<Edit> &Candidates);

  /// The kept edits and those to try with them. Empty when none is left to try.
  std::vector<const Edit *> nextTrial();
  /// Takes the analysis of the last trial.
  void record(Result Measured);

  /// Site is a coroutine of the baseline that has a frame.
  FramePlan planFor(const Location &Site) const;
  unsigned dropped() const { return Dropped; }

private:
  using Candidate = std::list<Edit>::iterator;

  /// The instantiation with the largest frame.
  size_t largestAt(const Location &Site) const;
  bool embedsFrames(const Edit &Change) const;
  bool fitsTrial(const Edit &Change) const;
  bool isSound(const Result &Measured) const;
  bool saves(const Edit &Change, const Result &Measured) const;
  void keepTrial(Result Measured);
  void drop(Candidate Change);

  /// The coroutines of these three correspond by index.
  Result Baseline, AfterSafe, Current;
  std::list<Edit> Pending;
  std::vector<Candidate> Trial;
  std::vector<MeasuredEdit> Kept;
  /// The most edits in a trial: halved to find one that does not compile.
  size_t Width;
  unsigned Dropped = 0;
};

} // namespace awaitlens

#endif
