// Reads from the AST what naming a frame needs to know.
#ifndef AWAITLENS_FRONTEND_SOURCEINDEX_H
#define AWAITLENS_FRONTEND_SOURCEINDEX_H

#include "Extract/Extract.h"
#include "Layout/FunctionSyntax.h"

namespace awaitlens {

/// Finds a function by its symbol, or gives null.
using DeclarationLookup =
    std::function<const clang::FunctionDecl *(const std::string &)>;

/// Where a compiler's line tables place the code of a macro's argument. Clang
/// places it as written since version 22.
enum class MacroArguments { AtExpansion, AsWritten };

/// Reads each function when it is first asked for. The result needs the AST,
/// the options and the extracted coroutines to stay where they are.
SyntaxLookup indexSource(clang::ASTContext &Context,
                         const AnalysisOptions &Options,
                         const Extraction &Extracted, MacroArguments Placing,
                         DeclarationLookup Find);

} // namespace awaitlens

#endif
