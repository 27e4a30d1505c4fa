// From a function's syntax to its events.
#ifndef AWAITLENS_EXTRACT_LOWER_H
#define AWAITLENS_EXTRACT_LOWER_H

#include "Extract/UnitIndex.h"
#include "Flow/Function.h"
#include "Flow/Program.h"

namespace awaitlens {

/// The syntax behind a flow::Local. A hidden local has none.
struct LocalSyntax {
  const clang::ValueDecl *Declaration = nullptr;
  const clang::Expr *Expression = nullptr;
  bool IsThis = false;
  bool IsAwaiter = false;
  bool IsArgument = false;
  const clang::CoroutineSuspendExpr *OperandOf = nullptr;
  clang::SourceLocation Begin, End;
  std::vector<clang::SourceLocation> Uses;
};

/// A call that gives a task.
struct TaskCall {
  /// Null when it is not known.
  const clang::FunctionDecl *Callee = nullptr;
  std::string Name;
  clang::SourceLocation Where;
  /// The hidden local that stands for the callee's frame.
  flow::LocalId Frame = 0;
  const clang::CoroutineSuspendExpr *OperandOf = nullptr;
  /// For an indirect call: its key in Program::Overriders.
  flow::Name Targets = flow::Name::None;
};

struct FunctionSource {
  /// Parallel to Function::Locals and Function::Suspensions.
  std::vector<LocalSyntax> Locals;
  std::vector<const clang::CoroutineSuspendExpr *> Awaits;
  std::vector<TaskCall> Calls;
};

/// Has World lower each function when it first needs it, which adds to Sources.
void lowerOnDemand(flow::Program &World, UnitIndex &Unit,
                   std::map<flow::Name, FunctionSource> &Sources);

} // namespace awaitlens

#endif
