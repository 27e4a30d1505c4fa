// Decides which of one unit's edits to compile next, and which to keep.
#ifndef AWAITLENS_SHRINK_SEARCH_H
#define AWAITLENS_SHRINK_SEARCH_H

#include "Shrink/ShrinkPlan.h"
#include "Shrink/Trial.h"
#include <list>

namespace awaitlens {

/// A compilation is the cost, so each trial holds, for every coroutine, all the
/// edits that go together. It is kept only when each of them has freed its
/// occupant and done no harm. Every size that is reported therefore comes from
/// compiling exactly the edits kept so far.
///
/// Safe edits go first, so that their savings do not rely on the others.
class Search {
public:
  /// Each candidate's Site is a coroutine of Baseline that has a frame.
  Search(Trial Baseline, const std::vector<Edit> &Candidates,
         const SourceTexts &Sources);

  /// The kept edits and those to try with them. Empty when none is left to try.
  std::vector<const Edit *> nextTrial();
  /// Whether that trial needs the frame of the coroutine with this index.
  bool measures(size_t Index) const;
  /// Takes the compilation of the last trial.
  void record(Trial Measured);

  /// Site is a coroutine of the baseline that has a frame.
  FramePlan planFor(const Location &Site) const;
  unsigned dropped() const { return Dropped; }

private:
  using Candidate = std::list<Edit>::iterator;

  /// The instantiations, by their indices.
  std::pair<size_t, size_t> rangeAt(const Location &Site) const;
  size_t largestAt(const Location &Site) const;
  bool fitsTrial(const Edit &Change) const;
  /// Of the edits being tried: the last that begins before a place in the
  /// edited text. A site narrows the choice.
  std::optional<Candidate> blame(const Location &Where,
                                 const Location *Site) const;
  std::vector<Candidate> faultsAt(const Location &Site,
                                  const Trial &Measured) const;
  void keepTrial(Trial Measured);
  void drop(const std::vector<Candidate> &Faults);

  const SourceTexts &Sources;
  Trial Baseline, AfterSafe, Current;
  std::list<Edit> Pending;
  /// By site.
  std::map<Location, std::vector<Candidate>> Tried;
  /// How often the edits at a site were at fault, by stage.
  std::map<std::pair<Location, int>, unsigned> Failures;
  std::vector<MeasuredEdit> Kept;
  /// The most edits in a trial: halved to find a fault that has no place.
  size_t Width;
  unsigned Dropped = 0;
};

} // namespace awaitlens

#endif
