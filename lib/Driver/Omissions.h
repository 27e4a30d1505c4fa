// What a run left out, and the settings that had no effect, in words.
#ifndef AWAITLENS_DRIVER_OMISSIONS_H
#define AWAITLENS_DRIVER_OMISSIONS_H

#include "Config/ConfigFinder.h"
#include "Model/Result.h"
#include "Policy/Policy.h"

namespace awaitlens {

/// One line for each cause.
std::vector<std::string> describeHidden(const Result &Document,
                                        const Selection &Selected);

/// The entries of the loaded configurations that match no coroutine, or none of
/// the files in the document's provenance.
std::vector<std::string> describeUnmatched(const Result &Document,
                                           const ConfigFinder &Configs);

} // namespace awaitlens

#endif
