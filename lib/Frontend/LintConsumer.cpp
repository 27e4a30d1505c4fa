#include "Extract/Catalogue.h"
#include "Frontend/BodySkipping.h"
#include "Frontend/Consumers.h"
#include "Frontend/Invocation.h"
#include "Frontend/UserTemplates.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Instantiating a library's templates is up to 40% of a parse, and the rules
/// read few of them. So this instantiates the user's templates and whatever may
/// lead to them, and the others when a rule asks.
class LintConsumer : public ASTConsumer {
public:
  LintConsumer(CompilerInstance &Compiler, UnitAnalysis &Analysis)
      : Compiler(Compiler), Analysis(Analysis),
        Models(Analysis.Options.Models) {
    Compiler.getFrontendOpts().SkipFunctionBodies =
        skipsBodies(Analysis.Options);
    if (const Preamble *Start = Analysis.Start)
      Templates = UserTemplates(
          {Start->Notes.HasUserTemplates, Start->Notes.ExtendsLibrary});
  }

  bool shouldSkipFunctionBody(Decl *Declared) override {
    return maySkipBody(*Declared, Models);
  }

  /// What is loaded was noted when it was parsed, if at all.
  void HandleInterestingDecl(DeclGroupRef) override {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *Each : Group)
      Templates.note(*Each);
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Context.getDiagnostics().hasErrorOccurred())
      return;
    Sema &Semantics = Compiler.getSema();
    // The end of the unit has cleared it, but builtins are declared there.
    llvm::SaveAndRestore Global(Semantics.TUScope, Semantics.getCurScope());
    instantiateUserTemplates(Semantics);
    if (Context.getDiagnostics().hasErrorOccurred())
      return;
    auto OnDemand = [&](const FunctionDecl &Function) {
      // The compiler never instantiates an unused one, which may be invalid.
      if (Function.isUsed() && Function.isImplicitlyInstantiable())
        instantiate(Semantics, const_cast<FunctionDecl &>(Function),
                    Function.getPointOfInstantiation());
    };
    Analysis.Extracted =
        extractUnit(Context, Analysis.Options, {.Instantiate = OnDemand});
  }

private:
  /// What the new body uses is left pending.
  static void instantiate(Sema &Semantics, ValueDecl &Pending,
                          SourceLocation Where) {
    if (auto *Function = dyn_cast<FunctionDecl>(&Pending))
      Semantics.InstantiateFunctionDefinition(Where, Function);
    else if (auto *Data = cast<VarDecl>(&Pending);
             Data->getTemplateSpecializationKindForInstantiation() ==
             TSK_ImplicitInstantiation)
      Semantics.InstantiateVariableDefinition(Where, Data);
  }

  void instantiateUserTemplates(Sema &Semantics) {
    // A precompiled header's or a module's templates were never noted.
    bool IsSelective = !readsCompiledCode(Compiler.getInvocation());
    if (Analysis.Start) {
      SmallVector<Sema::PendingImplicitInstantiation> Earlier;
      Semantics.getExternalSource()->ReadPendingInstantiations(Earlier);
      Semantics.PendingInstantiations.insert(
          Semantics.PendingInstantiations.begin(), Earlier.begin(),
          Earlier.end());
    }
    // Past this depth the compiler reports endless recursion.
    unsigned Depth = Semantics.getLangOpts().InstantiationDepth;
    for (; IsSelective && Depth > 0; --Depth) {
      Semantics.DefineUsedVTables();
      if (Semantics.PendingInstantiations.empty())
        return;
      for (auto [Pending, Where] :
           std::exchange(Semantics.PendingInstantiations, {}))
        if (!Models.isUnread(*Pending) ||
            Templates.mayBeReachedFrom(*Pending) ||
            Templates.mayCompleteClass(*Pending))
          instantiate(Semantics, *Pending, Where);
    }
    Semantics.ActOnEndOfTranslationUnitFragment(TUFragmentKind::Normal);
  }

  CompilerInstance &Compiler;
  UnitAnalysis &Analysis;
  Catalogue Models;
  UserTemplates Templates;
};

} // namespace

std::unique_ptr<ASTConsumer> createLintConsumer(CompilerInstance &Compiler,
                                                UnitAnalysis &Analysis) {
  return std::make_unique<LintConsumer>(Compiler, Analysis);
}

} // namespace awaitlens
