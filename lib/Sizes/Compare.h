// Compares two results of one project.
#ifndef AWAITLENS_SIZES_COMPARE_H
#define AWAITLENS_SIZES_COMPARE_H

#include "Model/Comparison.h"
#include "Model/Result.h"

namespace awaitlens {

/// Frames come in the order of ChangeKind, the largest change first. One that
/// kept its size is listed only if it lost an elision.
Comparison compareResults(const Result &Old, const Result &New);

/// Whether a frame grew by more than Bytes. An estimate never does.
bool growsPast(const FrameChange &Change, uint64_t Bytes);

} // namespace awaitlens

#endif
