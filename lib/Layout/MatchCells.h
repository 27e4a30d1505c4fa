// Tells which part of the source each of a function's cells was emitted for.
#ifndef AWAITLENS_LAYOUT_MATCHCELLS_H
#define AWAITLENS_LAYOUT_MATCHCELLS_H

#include "Layout/FunctionSyntax.h"

namespace awaitlens {

/// One for each cell, null where no object agrees in kind, size and position.
std::vector<const SourceObject *> matchCells(const std::vector<Cell> &Cells,
                                             const FunctionSyntax &Source);

/// What a cell is for, if it is one that Clang adds for its own bookkeeping.
std::optional<std::string_view> purposeOf(const Cell &Bookkeeping);

} // namespace awaitlens

#endif
