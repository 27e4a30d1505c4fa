#include "Extract/Addresses.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace awaitlens {

Addresses::Addresses(ASTContext &Context, const AnalysisOptions &Options,
                     std::function<bool(const FunctionDecl &)> Varies)
    : Unit(Context, Options, Hooks, World.Names) {
  Unit.IsCautious = true;
  Unit.Varies = std::move(Varies);
  lowerOnDemand(World, Unit, Sources);
}

Whereabouts Addresses::of(const FunctionDecl &Function, const VarDecl &Local) {
  return find(Function, [&](const LocalSyntax &Each) {
    return Each.Declaration == &Local;
  });
}

Whereabouts Addresses::of(const FunctionDecl &Function, const Expr &Temporary) {
  return find(Function, [&](const LocalSyntax &Each) {
    return Each.Expression == &Temporary;
  });
}

Whereabouts
Addresses::find(const FunctionDecl &Function,
                llvm::function_ref<bool(const LocalSyntax &)> IsWanted) {
  flow::Name Key = Unit.keyOf(Function);
  const flow::Program::Entry &Analysed = *World.analysed(Key);
  const flow::Analysis &Flow = *Analysed.Result;
  const std::vector<LocalSyntax> &Locals = Sources[Key].Locals;
  llvm::SetVector<flow::LocalId> Leading;
  for (auto [Id, Each] : llvm::enumerate(Locals))
    if (IsWanted(Each))
      Leading.insert(Id);
  if (Leading.empty() || Flow.GaveUp)
    return {.Exposure = "could not be followed"};

  Whereabouts Found;
  for (flow::LocalId Id : Leading)
    if (auto Exposed = Flow.Exposures.find(Id);
        Exposed != Flow.Exposures.end()) {
      const flow::Event &By = Analysed.Body->Events[Exposed->second];
      std::string Callee =
          By.Kind == flow::Op::Call
              ? "'" + Unit.declarationOf(By.Label)->getNameAsString() + "'"
              : World.Names.text(By.Label);
      Found.Exposure = Callee.empty()
                           ? "is stored"
                           : "is passed to " + Callee + ", which may keep it";
    }
  for (size_t Next = 0; Next < Leading.size(); ++Next)
    if (auto Known = Flow.Holders.find(Leading[Next]);
        Known != Flow.Holders.end())
      for (flow::LocalId Holder : Known->second)
        if (Leading.insert(Holder)) {
          Found.IsHeld = true;
          if (Locals[Holder].Declaration)
            Found.Holders.push_back(Locals[Holder].Declaration);
        }
  return Found;
}

} // namespace awaitlens
