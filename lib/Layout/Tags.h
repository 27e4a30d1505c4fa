// Marks that let storage be recognised after optimisation. They are value names
// and debug records, which no pass bases a decision on.
#ifndef AWAITLENS_LAYOUT_TAGS_H
#define AWAITLENS_LAYOUT_TAGS_H

#include "Layout/Observed.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class DILocation;
class DISubprogram;
class Function;
class Value;
} // namespace llvm

namespace awaitlens {

/// Indices into ObservedUnit::Functions.
using FunctionIndex = llvm::DenseMap<const llvm::DISubprogram *, unsigned>;

/// Names each of an unoptimised function's cells after its id. Passes build new
/// names by appending to old ones, so pieces and inlined copies keep the tag.
/// A coroutine's cells get debug records too, which follow them into registers.
FunctionCells tagCells(llvm::Function &Function, unsigned Index);
std::string cellTag(CellId Id);
std::optional<CellId> cellInName(llvm::StringRef Name);

/// To be called for each instruction that uses the cell, in their order.
void noteUse(Cell &Used, Point Where, bool MarksLifetime);

/// Removes the debug records that tagCells added, and gives the cells that they
/// say each value holds.
llvm::DenseMap<const llvm::Value *, std::vector<CellId>>
takeCellRecords(llvm::Function &Coroutine);

enum class TagKind : char { Elision = 'e', Value = 'v' };
std::string numberTag(TagKind Kind, unsigned Number);
std::optional<unsigned> numberInName(TagKind Kind, llvm::StringRef Name);

Point pointOf(const llvm::DILocation *Where);

} // namespace awaitlens

#endif
