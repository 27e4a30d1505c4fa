// Finds all coroutines of a unit, those of its libraries too.
#ifndef AWAITLENS_EXTRACT_EVERYCOROUTINE_H
#define AWAITLENS_EXTRACT_EVERYCOROUTINE_H

#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace awaitlens {

/// An external source of the AST is also this if it need not be searched.
class KnownCoroutines {
public:
  virtual ~KnownCoroutines() = default;
  /// What everyCoroutine gave when the source was written.
  virtual std::vector<const clang::FunctionDecl *> loadCoroutines() = 0;
};

/// The definitions, templates and their instantiations alike. Unlike the survey
/// it reads no statement, and loads little from a precompiled header, so whole
/// libraries cost little. Only the instantiations of one template have a fixed
/// order.
std::vector<const clang::FunctionDecl *>
everyCoroutine(clang::ASTContext &Context);

} // namespace awaitlens

#endif
