// Finds a coroutine among GCC's, whose symbols may differ from Clang's.
#ifndef AWAITLENS_LAYOUT_GCC_FINDFRAME_H
#define AWAITLENS_LAYOUT_GCC_FINDFRAME_H

#include "Layout/Gcc/DwarfFrames.h"
#include "Model/Coroutine.h"

namespace awaitlens {

/// One for each of Owners: null if GCC made no code for it.
std::vector<const DwarfFrame *>
findFrames(const std::vector<const Coroutine *> &Owners,
           const std::vector<DwarfFrame> &Frames);

} // namespace awaitlens

#endif
