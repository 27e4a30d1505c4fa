#include "Extract/EveryCoroutine.h"

#include "Extract/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace awaitlens {
namespace {

/// What a walk makes of the declarations that an external source has.
enum class External { IfLoaded, Skipped, Loaded };

using Coroutines = llvm::SetVector<const FunctionDecl *>;

void collect(const Decl &Declared, External Policy, Coroutines &Found) {
  if (Policy == External::Skipped && Declared.isFromASTFile())
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared);
      Function && Function->doesThisDeclarationHaveABody() &&
      coroutineBody(*Function))
    Found.insert(Function);
  auto CollectInstantiations = [&](const auto *Template) {
    if (Template && Template->isCanonicalDecl())
      for (const auto *Each : Template->specializations())
        if (isTemplateInstantiation(Each->getTemplateSpecializationKind()))
          collect(*Each, Policy, Found);
  };
  CollectInstantiations(dyn_cast<ClassTemplateDecl>(&Declared));
  CollectInstantiations(dyn_cast<FunctionTemplateDecl>(&Declared));
  if (const auto *Template = dyn_cast<TemplateDecl>(&Declared);
      Template && Template->getTemplatedDecl())
    collect(*Template->getTemplatedDecl(), Policy, Found);
  if (const auto *Scope = dyn_cast<DeclContext>(&Declared))
    for (const Decl *Member :
         Policy == External::Loaded ? Scope->decls() : Scope->noload_decls())
      collect(*Member, Policy, Found);
}

/// The declaration in a namespace from which its instantiations hang.
const Decl &holderOf(const FunctionDecl &Pattern) {
  const Decl *Outer = &Pattern;
  while (!Outer->getDeclContext()->getRedeclContext()->isFileContext())
    Outer = cast<Decl>(Outer->getDeclContext());
  if (const auto *Partial =
          dyn_cast<ClassTemplatePartialSpecializationDecl>(Outer))
    return *Partial->getSpecializedTemplate()->getCanonicalDecl();
  const TemplateDecl *Template = Outer->getDescribedTemplate();
  return Template ? *Template->getCanonicalDecl() : *Outer;
}

} // namespace

std::vector<const FunctionDecl *> everyCoroutine(ASTContext &Context) {
  auto *Known = dynamic_cast<KnownCoroutines *>(Context.getExternalSource());
  Coroutines Written;
  collect(*Context.getTranslationUnitDecl(),
          Known ? External::Skipped : External::IfLoaded, Written);
  if (!Known)
    return {Written.begin(), Written.end()};

  Written.insert_range(Known->loadCoroutines());
  llvm::SetVector<const Decl *> Holders;
  for (const FunctionDecl *Each : Written)
    if (Each->isTemplated())
      Holders.insert(&holderOf(*Each));
  Coroutines Found;
  for (const Decl *Each : Holders) {
    collect(*Each, External::Loaded, Found);
    // A variable template's closures are added to its namespace.
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Each);
        Class && Class->isLambda())
      for (const Decl *Member : Class->getDeclContext()->decls())
        if (isa<CXXRecordDecl>(Member))
          collect(*Member, External::Loaded, Found);
  }
  Found.insert_range(Written);
  return {Found.begin(), Found.end()};
}

} // namespace awaitlens
