// Which function bodies a parse leaves out.
#ifndef AWAITLENS_FRONTEND_BODYSKIPPING_H
#define AWAITLENS_FRONTEND_BODYSKIPPING_H

#include "Model/UnitRequest.h"

namespace clang {
class Decl;
} // namespace clang

namespace awaitlens {

class Catalogue;

inline bool wantsCode(const AnalysisOptions &Options) {
  return Options.Frames && !Options.SkipsLayout;
}

inline bool skipsBodies(const AnalysisOptions &Options) {
  return !wantsCode(Options) && !Options.SystemHeaders;
}

/// Whether no rule reads its body.
bool maySkipBody(const clang::Decl &Declared, Catalogue &Models);

} // namespace awaitlens

#endif
