// Which preambles save more than they cost.
#ifndef AWAITLENS_DRIVER_PREAMBLECHOICE_H
#define AWAITLENS_DRIVER_PREAMBLECHOICE_H

#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace awaitlens {

struct PreambleUser {
  /// How often it is expected to be parsed.
  unsigned Parses = 1;
  /// The tokens in the best preamble that it has already.
  uint64_t Covered = 0;
};

struct PreambleCandidate {
  uint64_t Tokens = 0;
  /// The indices of those that could begin with it.
  std::vector<size_t> Users;
};

/// The indices of the candidates to build, which fit in about Room bytes.
std::vector<size_t>
choosePreambles(llvm::ArrayRef<PreambleCandidate> Candidates,
                std::vector<PreambleUser> Users, uint64_t Room);

} // namespace awaitlens

#endif
