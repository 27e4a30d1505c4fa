// What code runs when an object of a type ends.
#ifndef AWAITLENS_EXTRACT_ENDINGS_H
#define AWAITLENS_EXTRACT_ENDINGS_H

#include "Flow/Builder.h"
#include "clang/AST/DeclCXX.h"
#include <map>

namespace awaitlens {

class UnitIndex;

class Endings {
public:
  explicit Endings(UnitIndex &Unit) : Unit(Unit) {}

  /// In order: its destructor, then those of its members, bases or elements.
  const std::vector<flow::Finaliser> &finalisersOf(clang::QualType Type);
  /// A scope guard or a smart pointer, whose end calls what it was made with.
  bool callsBack(clang::QualType Type);
  /// The call operator of a callback that gives nothing and can be followed.
  const clang::FunctionDecl *callbackOf(clang::QualType Callable,
                                        unsigned Parameters);
  /// For a library's scope guard, the closure in its template arguments.
  const clang::FunctionDecl *guardedCallback(clang::QualType Type);

private:
  std::vector<flow::Finaliser> collect(clang::QualType Type);
  std::optional<flow::Event> ownStep(clang::QualType Type);

  UnitIndex &Unit;
  std::map<const clang::CXXRecordDecl *, std::vector<flow::Finaliser>> Known;
};

} // namespace awaitlens

#endif
