// Tells which instantiations can bring about code that the user wrote.
#ifndef AWAITLENS_FRONTEND_USERTEMPLATES_H
#define AWAITLENS_FRONTEND_USERTEMPLATES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Decl;
class QualType;
class TemplateArgument;
} // namespace clang

namespace awaitlens {

class UserTemplates {
public:
  struct Written {
    /// The user wrote a function body that is instantiated, or a class that has
    /// a handle.
    bool HasAny = false;
    /// A library can find one without being handed any of the user's types.
    bool ExtendsLibrary = false;
  };

  UserTemplates() = default;
  /// Goes on from a preamble.
  explicit UserTemplates(Written Before) : Noted(Before) {}

  Written written() const { return Noted; }

  /// To be given each of the unit's top-level declarations.
  void note(const clang::Decl &TopLevel);

  /// False only for a library's instantiation that cannot name, however
  /// indirectly, a template outside the system headers.
  bool mayBeReachedFrom(const clang::Decl &Instantiation);
  /// Whether it is given a class that nothing has instantiated yet, as the
  /// element of a container can be. Only its body may do that.
  bool mayCompleteClass(const clang::Decl &Instantiation);

private:
  bool mayCompleteClass(const clang::TemplateArgument &Argument);
  bool involvesUser(const clang::Decl &Named);
  bool involvesUser(clang::QualType Type);
  bool involvesUser(const clang::TemplateArgument &Argument);

  Written Noted;
  llvm::DenseMap<const clang::Decl *, bool> Involved;
  /// Those that were seen to have only complete arguments.
  llvm::DenseSet<const clang::Decl *> Complete;
};

} // namespace awaitlens

#endif
