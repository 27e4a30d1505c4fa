#include "Extract/Catalogue.h"

#include "Config/Glob.h"
#include "Extract/Describe.h"
#include "Extract/Syntax.h"

using namespace clang;

namespace awaitlens {

template <typename Model>
static const Model *lastMatch(const std::vector<Model> &Models,
                              ArrayRef<std::string> Names) {
  for (const Model &Each : llvm::reverse(Models))
    for (const std::string &Glob : Each.Names)
      for (const std::string &Name : Names)
        if (matchesName(Glob, Name))
          return &Each;
  return nullptr;
}

const FunctionModel *Catalogue::find(const FunctionDecl &Function,
                                     const CXXRecordDecl *Receiver) {
  auto [Entry, Added] = Functions.try_emplace({&Function, Receiver});
  if (!Added)
    return Entry->second;
  SmallVector<std::string, 2> Names{qualifiedName(Function)};
  if (Receiver && Receiver != Function.getDeclContext())
    Names.push_back(qualifiedName(*Receiver) +
                    "::" + Function.getNameAsString());
  return Entry->second = lastMatch(Models.Functions, Names);
}

bool Catalogue::isInOpaqueNamespace(const DeclContext &Declared) {
  const auto *Space =
      dyn_cast<NamespaceDecl>(Declared.getEnclosingNamespaceContext());
  if (!Space)
    return false;
  auto [Entry, Added] = OpaqueNamespaces.try_emplace(Space);
  // Only a glob that ends in a wildcard can match a name that is one.
  if (Added)
    Entry->second =
        has(lastMatch(Models.Functions, qualifiedName(*Space) + "::*"),
            FunctionTrait::Opaque);
  return Entry->second;
}

bool Catalogue::isOfLibrary(const CXXRecordDecl &Class) {
  return isLibrary(Class) || isInOpaqueNamespace(Class);
}

bool Catalogue::is(const CXXRecordDecl &Class, TypeTrait Trait) {
  auto [Entry, Added] = Types.try_emplace(&Class);
  if (Added) {
    std::string Name = qualifiedName(Class);
    auto [Named, IsNew] = TypesByName.try_emplace(Name);
    if (IsNew)
      Named->second = lastMatch(Models.Types, Name);
    Entry->second = Named->second;
  }
  return Entry->second && llvm::is_contained(Entry->second->Traits, Trait);
}

} // namespace awaitlens
