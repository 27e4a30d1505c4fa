// The analysis of clang-tidy's unit, as it is and as it would be after an edit.
#ifndef AWAITLENS_TOOL_TIDY_REPARSE_H
#define AWAITLENS_TOOL_TIDY_REPARSE_H

#include "Extract/Extract.h"
#include "clang/Lex/Preprocessor.h"

namespace awaitlens {

/// With the findings that only linking gives.
Extraction extractAndLink(clang::ASTContext &Context,
                          const AnalysisOptions &Options);

/// Parses the unit of Tokens again, with this text for its main file. Absent if
/// that does not compile.
std::optional<std::vector<Finding>>
findAfterEdit(clang::Preprocessor &Tokens, const std::string &Text,
              const AnalysisOptions &Options);

} // namespace awaitlens

#endif
