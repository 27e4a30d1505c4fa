#include "Extract/Extract.h"

#include "Checks/Checks.h"
#include "Extract/Coroutines.h"
#include "Link/Facts.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace awaitlens {
namespace {

/// A header may hold a whole library, so only what can bear on a coroutine is
/// analysed for its own sake. The rest is analysed when it is called.
bool isWorthAnalysing(const FunctionDecl &Function, UnitIndex &Unit) {
  if (Unit.Models.find(Function))
    return false;
  if (coroutineBody(Function) || isNamed(Function, {"await_suspend"}))
    return true;
  if (isLibrary(Function))
    return false;
  auto GivesTask = [&](const FunctionDecl *Each) {
    return Each && Unit.Kinds.isTask(Each->getReturnType());
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Unit.Context.getSourceManager().isInMainFile(Function.getLocation()) ||
         (Method && any_of(Method->getParent()->methods(), GivesTask)) ||
         anyNode(Function.getBody(), [&](const Stmt &Node) {
           const auto *Call = dyn_cast<CallExpr>(&Node);
           return Call && GivesTask(Call->getDirectCallee());
         });
}

void addOverrider(const CXXMethodDecl &Base, flow::Name Overrider,
                  UnitIndex &Unit, flow::Program &World) {
  for (const CXXMethodDecl *Each : Base.overridden_methods()) {
    World.Overriders[Unit.keyOf(*Each)].push_back(Overrider);
    addOverrider(*Each, Overrider, Unit, World);
  }
}

void findOverriders(UnitIndex &Unit, flow::Program &World) {
  for (const FunctionDecl *Each : Unit.Surveyed.Functions)
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Each);
        Method && Method->isVirtual() && !isLibrary(*Method))
      addOverrider(*Method, Unit.keyOf(*Method), Unit, World);
  for (auto [Wrapper, Closure] : Unit.Surveyed.Wrapped)
    if (Unit.Kinds.isErased(Wrapper))
      for (const FunctionDecl *Each : Unit.callOperatorsOf(Closure))
        if (Unit.Kinds.isTask(Each->getReturnType()))
          World.Overriders[Unit.keyOfTargets(Wrapper)].push_back(
              Unit.keyOf(*Each));
  for (const FunctionDecl *Each : Unit.Surveyed.AddressTaken) {
    if (!Unit.Kinds.isTask(Each->getReturnType()) ||
        Unit.knowledgeOf(*Each) == Knowledge::Signature)
      continue;
    QualType Pointer = Each->getType();
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Each);
        Method && Method->isImplicitObjectMemberFunction())
      Pointer = Unit.Context.getMemberPointerType(Pointer, std::nullopt,
                                                  Method->getParent());
    World.Overriders[Unit.keyOfTargets(Pointer)].push_back(Unit.keyOf(*Each));
  }
  // An unnamed call stands for no function.
  World.Overriders.erase(flow::Name::None);
}

} // namespace

Extraction extractUnit(ASTContext &Context, const AnalysisOptions &Options,
                       const ExtractionHooks &Hooks) {
  flow::Program World;
  UnitIndex Unit(Context, Options, Hooks, World.Names);
  std::map<flow::Name, FunctionSource> Sources;
  World.Lower = [&](flow::Name Key) -> std::optional<flow::Function> {
    const FunctionDecl *Declared = Unit.declarationOf(Key);
    const FunctionDecl *Defined =
        Declared ? Unit.definitionOf(*Declared) : nullptr;
    if (!Defined)
      return std::nullopt;
    return lowerFunction(*Defined, Unit, Sources[Key]);
  };
  findOverriders(Unit, World);

  std::vector<const FunctionDecl *> Analysed;
  for (const FunctionDecl *Each : Unit.Surveyed.Functions)
    if (isWorthAnalysing(*Each, Unit) && World.analysed(Unit.keyOf(*Each)))
      Analysed.push_back(Each);

  // Before the frames, so that `audit` and `lint` have the same facts.
  Extraction Extracted;
  for (const auto &[Key, Entry] : World.Entries)
    if (Entry.Result && !Entry.Result->Effects.Open)
      llvm::append_range(
          Extracted.Findings,
          checkFunction(*Entry.Body, *Entry.Result, World.Names));
  Extracted.Facts = encodeFacts(World);
  if (!Options.Frames)
    return Extracted;

  CoroutineDescriber Coroutines(Unit, World, Sources);
  for (const FunctionDecl *Each : llvm::concat<const FunctionDecl *>(
           Unit.Surveyed.Functions, Unit.Surveyed.CoroutineTemplates))
    if (coroutineBody(*Each) && Unit.isReported(*Each))
      Extracted.Coroutines.push_back(Coroutines.describe(*Each));
  for (const FunctionDecl *Each : Analysed)
    if (Unit.isReported(*Each))
      llvm::append_range(Extracted.Launches, Coroutines.launchesIn(*Each));
  return Extracted;
}

} // namespace awaitlens
