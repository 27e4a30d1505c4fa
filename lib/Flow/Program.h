// A set of functions, each analysed once and when first needed.
#ifndef AWAITLENS_FLOW_PROGRAM_H
#define AWAITLENS_FLOW_PROGRAM_H

#include "Flow/Summary.h"
#include <functional>
#include <map>
#include <optional>

namespace awaitlens::flow {

/// The loans at one suspension.
struct Snapshot {
  std::map<Place, Loans> Holders;
  /// Pointers that the expression around the await has computed and will use,
  /// with the place of that use in Loan::Used.
  Loans Pending;
  /// The handles of the coroutines that it waits for.
  Loans Awaited;
  bool GivesWay = false;
};

struct Analysis {
  Summary Effects;
  std::vector<Observation> Observations;
  /// One for each of Function::Suspensions.
  std::vector<Snapshot> Snapshots;
  /// The budget ran out. The summary is then the most cautious one, and every
  /// observation is in doubt.
  bool GaveUp = false;
};

class Program {
public:
  struct Entry {
    /// Absent for a function that is known only by its summary.
    std::optional<Function> Body;
    std::optional<Analysis> Result;
  };

  Symbols Names;
  /// The functions that a virtual call, or a std::function, can reach.
  std::map<Name, std::vector<Name>> Overriders;
  /// Supplies the body of a function that is not in Entries yet.
  std::function<std::optional<Function>(Name Key)> Lower;
  std::map<Name, Entry> Entries;

  /// Analyses the function and all that it calls. Null when there is no body.
  const Entry *analysed(Name Key);
  /// Null when there is no body, and at first within a recursive cycle.
  const Summary *summaryOf(Name Key) const;
};

} // namespace awaitlens::flow

#endif
