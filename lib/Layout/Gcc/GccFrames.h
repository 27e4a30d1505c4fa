// From GCC's frame types to frames with source names.
#ifndef AWAITLENS_LAYOUT_GCC_GCCFRAMES_H
#define AWAITLENS_LAYOUT_GCC_GCCFRAMES_H

#include "Layout/FunctionSyntax.h"
#include "Layout/Gcc/DwarfFrames.h"
#include "Model/Coroutine.h"

namespace awaitlens {

/// Sets Owner's layout and appends the variables that only the frame shows.
void attachGccFrame(Coroutine &Owner, const DwarfFrame &Described,
                    const SyntaxLookup &SourceOf);

} // namespace awaitlens

#endif
