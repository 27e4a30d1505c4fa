// Where the address of a local may be kept, by the lifetime analysis.
//
// The rules assume that unread code keeps no pointer, to spare false alarms. An
// edit that is applied unseen needs the opposite assumption.
#ifndef AWAITLENS_EXTRACT_ADDRESSES_H
#define AWAITLENS_EXTRACT_ADDRESSES_H

#include "Extract/Lower.h"
#include "Flow/Program.h"

namespace awaitlens {

struct Whereabouts {
  /// Completes "the address of 'x' ...". Absent if only locals have it.
  std::optional<std::string> Exposure;
  /// The variables that may lead to it.
  std::vector<const clang::ValueDecl *> Holders;
  /// Some local may, if only a temporary.
  bool IsHeld = false;
};

class Addresses {
public:
  /// A function that Varies between configurations is not read.
  Addresses(clang::ASTContext &Context, const AnalysisOptions &Options,
            std::function<bool(const clang::FunctionDecl &)> Varies);

  Whereabouts of(const clang::FunctionDecl &Function,
                 const clang::VarDecl &Local);
  /// Of the temporary that this prvalue initialises.
  Whereabouts of(const clang::FunctionDecl &Function,
                 const clang::Expr &Temporary);

private:
  Whereabouts find(const clang::FunctionDecl &Function,
                   llvm::function_ref<bool(const LocalSyntax &)> IsWanted);

  ExtractionHooks Hooks;
  flow::Program World;
  UnitIndex Unit;
  std::map<flow::Name, FunctionSource> Sources;
};

} // namespace awaitlens

#endif
