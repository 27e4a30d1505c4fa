// From GCC's frame types to frames with source names.
#ifndef AWAITLENS_LAYOUT_GCC_GCCFRAMES_H
#define AWAITLENS_LAYOUT_GCC_GCCFRAMES_H

#include "Layout/FunctionSyntax.h"
#include "Layout/Gcc/DwarfFrames.h"
#include "Model/Coroutine.h"

namespace awaitlens {

/// Sets Owner's layout and appends the variables that only the frame shows.
/// Changes nothing unless one of Frames is certainly its frame.
void attachGccFrame(Coroutine &Owner, const std::vector<DwarfFrame> &Frames,
                    const SyntaxLookup &SourceOf);

} // namespace awaitlens

#endif
