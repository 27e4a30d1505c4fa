// Proves that no pointer to an object outlives the code that names it.
//
// The lifetime rules assume that an unknown callee keeps no pointer, to spare
// false alarms. An edit that is applied unseen needs the opposite assumption.
#ifndef AWAITLENS_SHRINK_ESCAPE_H
#define AWAITLENS_SHRINK_ESCAPE_H

#include "Shrink/WrittenCode.h"
#include <optional>
#include <string>

namespace clang {
class VarDecl;
} // namespace clang

namespace awaitlens {

struct Escape {
  /// Completes "the address of 'x' ...".
  std::string How;
  /// The variable that it is assigned to, if that is the way out.
  const clang::VarDecl *Holder = nullptr;
};

/// Survivor is a variable that will outlive this one.
std::optional<Escape> findEscape(const SyntaxTree &Function,
                                 const clang::VarDecl &Object,
                                 const clang::VarDecl *Survivor = nullptr);

/// For a materialised temporary, which the value of Survivor will outlive.
std::optional<Escape> findEscape(const SyntaxTree &Function,
                                 const clang::Expr &Temporary,
                                 const clang::Expr &Survivor);

} // namespace awaitlens

#endif
