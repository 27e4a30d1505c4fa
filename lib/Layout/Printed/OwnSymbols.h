// Two versions of Clang may give one function different symbols, as they do for
// some lambdas and constrained templates.
#ifndef AWAITLENS_LAYOUT_PRINTED_OWNSYMBOLS_H
#define AWAITLENS_LAYOUT_PRINTED_OWNSYMBOLS_H

#include "Layout/Printed/RunClang.h"

namespace awaitlens {

/// Gives each function of Output the symbol that it has in Own. Declarations is
/// as in TaggedListing.
void useOwnSymbols(ClangOutput &Output,
                   llvm::ArrayRef<std::string> Declarations,
                   const llvm::Module &Own);

} // namespace awaitlens

#endif
