#include "Extract/Hidden.h"

#include "Checks/Checks.h"
#include "clang/AST/DeclTemplate.h"
#include <set>

using namespace clang;

namespace awaitlens {
namespace {

using Visitor = llvm::function_ref<void(const FunctionDecl &)>;

/// Unlike the survey it reads no statement, and loads nothing from a
/// precompiled header, so whole libraries cost little.
void forEachCoroutine(const Decl &Declared, Visitor Visit) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared);
      Function && Function->doesThisDeclarationHaveABody() &&
      coroutineBody(*Function))
    Visit(*Function);
  auto VisitInstantiations = [&](const auto *Template) {
    if (Template && Template->isCanonicalDecl())
      for (const auto *Each : Template->specializations())
        if (Each->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
          forEachCoroutine(*Each, Visit);
  };
  VisitInstantiations(dyn_cast<ClassTemplateDecl>(&Declared));
  VisitInstantiations(dyn_cast<FunctionTemplateDecl>(&Declared));
  if (const auto *Template = dyn_cast<TemplateDecl>(&Declared);
      Template && Template->getTemplatedDecl())
    forEachCoroutine(*Template->getTemplatedDecl(), Visit);
  if (const auto *Scope = dyn_cast<DeclContext>(&Declared))
    for (const Decl *Member : Scope->noload_decls())
      forEachCoroutine(*Member, Visit);
}

} // namespace

std::vector<HiddenItem> findHidden(UnitIndex &Unit, flow::Program &World) {
  std::set<HiddenItem> Hidden;
  // Analysing one may instantiate others, which must not disturb the walk.
  std::vector<const FunctionDecl *> Unchecked;
  forEachCoroutine(*Unit.Context.getTranslationUnitDecl(),
                   [&](const FunctionDecl &Each) {
                     std::optional<HiddenBy> Cause = Unit.whyHidden(Each);
                     if (!Cause)
                       return;
                     Hidden.insert({Unit.Words.locate(placeOf(Each)),
                                    HiddenKind::Coroutine, *Cause});
                     if (!Each.isTemplated() && !Unit.Models.find(Each))
                       Unchecked.push_back(&Each);
                   });
  for (const FunctionDecl *Each : Unchecked)
    World.analysed(Unit.keyOf(*Each));

  for (const auto &[Key, Entry] : World.Entries) {
    if (!Entry.Result)
      continue;
    const FunctionDecl &Function = *Unit.definitionOf(*Unit.declarationOf(Key));
    std::optional<HiddenBy> Cause = Unit.whyHidden(Function);
    if (!Cause || Unit.Models.find(Function))
      continue;
    for (const Finding &Each :
         checkFunction(*Entry.Body, *Entry.Result, World.Names))
      if (!Each.Strict && isOnByDefault(Each.Kind))
        Hidden.insert({Each.Where, HiddenKind::Finding, *Cause});
  }
  return {Hidden.begin(), Hidden.end()};
}

} // namespace awaitlens
