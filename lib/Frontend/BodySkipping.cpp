#include "Frontend/BodySkipping.h"

#include "Extract/Catalogue.h"

using namespace clang;

namespace awaitlens {

bool maySkipBody(const Decl &Declared, Catalogue &Models) {
  const FunctionDecl *Function = Declared.getAsFunction();
  // A template's body may lead to one of the user's.
  return Function && !Function->isTemplated() && isLibrary(*Function) &&
         !(Function->getIdentifier() &&
           Function->getName().starts_with("await_")) &&
         (isInStd(*Function) || Models.isInOpaqueNamespace(*Function));
}

} // namespace awaitlens
