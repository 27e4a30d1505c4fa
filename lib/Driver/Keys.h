// Digests of all that a result or a preamble rests on, but for the files.
#ifndef AWAITLENS_DRIVER_KEYS_H
#define AWAITLENS_DRIVER_KEYS_H

#include "Driver/Plan.h"
#include "llvm/ADT/ArrayRef.h"

namespace awaitlens {

/// In hexadecimal digits.
std::string resultKey(const PlannedUnit &Unit);

/// One for each count of Includes, from none to all. Units that have the same
/// key can share that preamble.
std::vector<std::string> preambleKeys(const PlannedUnit &Unit,
                                      llvm::ArrayRef<std::string> Includes);

} // namespace awaitlens

#endif
