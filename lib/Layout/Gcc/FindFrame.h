// Finds a coroutine among GCC's, whose symbols may differ from Clang's.
#ifndef AWAITLENS_LAYOUT_GCC_FINDFRAME_H
#define AWAITLENS_LAYOUT_GCC_FINDFRAME_H

#include "Layout/Gcc/DwarfFrames.h"
#include "Model/Coroutine.h"

namespace awaitlens {

/// Null if there is none, or several that differ.
const DwarfFrame *findFrame(const Coroutine &Owner,
                            const std::vector<DwarfFrame> &Frames);

} // namespace awaitlens

#endif
