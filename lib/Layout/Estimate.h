// A frame worked out from the source alone, for where the compiler builds none.
#ifndef AWAITLENS_LAYOUT_ESTIMATE_H
#define AWAITLENS_LAYOUT_ESTIMATE_H

#include "Model/Coroutine.h"

namespace awaitlens {

/// Whose habits an estimate imitates.
enum class LayoutStyle { ClangOptimised, ClangUnoptimised, Gcc };

Frame estimateFrame(const Coroutine &Owner, uint64_t PointerSize,
                    LayoutStyle Style, std::string Reason);

} // namespace awaitlens

#endif
