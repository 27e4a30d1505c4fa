// What headers can do that a preamble would not pass on to a unit.
#ifndef AWAITLENS_FRONTEND_PREAMBLEHAZARDS_H
#define AWAITLENS_FRONTEND_PREAMBLEHAZARDS_H

#include "Model/UnitRequest.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace awaitlens {

/// By the end of the parse, it has set Found if a unit could then get another
/// result than from a parse of its own.
std::unique_ptr<clang::ASTConsumer>
createHazardWatch(clang::CompilerInstance &Compiler,
                  const AnalysisOptions &Options, bool &Found);

} // namespace awaitlens

#endif
