// Which findings an earlier version of the code had already.
#ifndef AWAITLENS_POLICY_NOVELTY_H
#define AWAITLENS_POLICY_NOVELTY_H

#include "Policy/EditedSources.h"
#include <set>

namespace awaitlens {

struct FindingsOfVersion {
  llvm::ArrayRef<Finding> Findings;
  EditedSources Sources;
};

/// The fingerprints of those of New that continue one of Old, each of which
/// answers for one at most. Renamed gives files' new names by their old ones.
std::set<std::string>
findOldFindings(FindingsOfVersion Old, FindingsOfVersion New,
                const std::map<std::string, std::string> &Renamed);

} // namespace awaitlens

#endif
