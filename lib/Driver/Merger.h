// Many results as one. Neither their order nor their grouping matters.
#ifndef AWAITLENS_DRIVER_MERGER_H
#define AWAITLENS_DRIVER_MERGER_H

#include "Model/Result.h"
#include <map>
#include <set>

namespace awaitlens {

/// Sorts the findings and keeps one for each place, rule and subject: a proven
/// one if there is any.
void deduplicate(std::vector<Finding> &Findings);

class Merger {
public:
  /// Takes all but its settings, its graph and its mark as a shard.
  void add(Result Part);
  /// Coroutines come largest first. There is no graph yet.
  Result take();

private:
  void addLayout(Coroutine Added);

  bool HasFrames = true;
  std::vector<Unit> Units;
  /// By place and symbol, and then by the shape of the frame.
  std::map<std::pair<Location, std::string>, std::map<std::string, Coroutine>>
      Layouts;
  std::set<Launch> Launches;
  std::set<Route> Routes;
  std::set<Finding> Findings;
  std::set<HiddenItem> Hidden;
  std::set<UncheckedFunction> Unchecked;
  std::optional<Provenance> MadeFrom;
};

} // namespace awaitlens

#endif
