// Consecutive statements that can be given a scope of their own.
#ifndef AWAITLENS_SHRINK_STRETCH_H
#define AWAITLENS_SHRINK_STRETCH_H

#include "Shrink/Body.h"

namespace clang {
class VarDecl;
} // namespace clang

namespace awaitlens {

struct Stretch {
  const Block *Within = nullptr;
  size_t First = 0;
  size_t Last = 0;
  /// The one variable declared here that is needed afterwards.
  const clang::VarDecl *Result = nullptr;

  Span text() const { return Within->text(First, Last); }
  llvm::ArrayRef<Statement> statements() const {
    return llvm::ArrayRef(Within->Statements).slice(First, Last - First + 1);
  }
  bool suspends() const {
    return llvm::any_of(statements(), std::mem_fn(&Statement::Suspends));
  }
  bool endsBlock() const { return Last + 1 == Within->Statements.size(); }
};

/// The last place in Scope at which Local must still exist, or 0.
unsigned lastNeed(const Body &Code, const clang::VarDecl &Local, Span Scope);

/// Extends Part until nothing that it declares, but for its result, is needed
/// after it.
std::optional<Stretch> selfContained(const Body &Code, Stretch Part);

/// The same, for a stretch that can be the body of a lambda: it neither
/// suspends nor jumps out, and it may have a result other than Local.
std::optional<Stretch> helperBody(const Body &Code, Stretch Start,
                                  const clang::VarDecl *Local);

/// Adds the ways in which ending Local with the stretch may be noticed.
void addLifetimeConcerns(const Body &Code, const Stretch &Part,
                         const clang::VarDecl &Local,
                         std::vector<std::string> &Concerns);

/// Adds the ways in which the text may be another in another build.
void addConfigurationConcerns(const Body &Code, Span Part,
                              std::vector<std::string> &Concerns);

/// Whether control can leave Node other than at its end or by an exception.
bool jumpsOut(const clang::Stmt &Node, bool InLoop = false,
              bool InSwitch = false);

/// Both, for all that the stretch declares.
std::vector<std::string> scopeConcerns(const Body &Code, const Stretch &Part);

} // namespace awaitlens

#endif
