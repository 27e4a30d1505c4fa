// Joins what was extracted from a unit with the compiler that lays it out.
#ifndef AWAITLENS_FRONTEND_LAYOUT_H
#define AWAITLENS_FRONTEND_LAYOUT_H

#include "Frontend/Consumers.h"
#include "Frontend/SourceIndex.h"
#include "Layout/LayoutSource.h"

namespace awaitlens {

/// Gives each instantiated coroutine a frame: Source's, or else an estimate.
void layOutUnit(clang::CompilerInstance &Compiler, UnitAnalysis &Analysis,
                LayoutSource &Source, DeclarationLookup Find);

} // namespace awaitlens

#endif
