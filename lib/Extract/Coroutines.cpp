#include "Extract/Coroutines.h"

#include "Flow/Liveness.h"
#include <numeric>

using namespace clang;

namespace awaitlens {
namespace {

/// For each suspension its state: the body's are numbered in source order.
std::vector<StateId> numberStates(const flow::Function &Body) {
  std::vector<unsigned> Order(Body.Suspensions.size());
  std::iota(Order.begin(), Order.end(), 0);
  std::ranges::stable_sort(
      Order.begin() + 1, Order.end() - 1, {},
      [&](unsigned Id) { return Body.Events[Body.Suspensions[Id].At].Where; });
  std::vector<StateId> StateOf(Order.size());
  for (auto [State, Id] : llvm::enumerate(Order))
    StateOf[Id] = State;
  return StateOf;
}

/// Lists what the user named, and the temporaries that some suspension sees.
class VariableTable {
public:
  VariableTable(const flow::Function &Body, const FunctionSource &Source,
                ArrayRef<StateId> StateOf, Describer &Words,
                ExtractedCoroutine &Out)
      : Variables(Out.Value.Variables), Ids(Body.Locals.size()) {
    std::vector<bool> IsSeen(Body.Locals.size());
    llvm::DenseMap<const Expr *, StateId> States;
    for (auto [Point, Await, State] :
         llvm::zip(Body.Suspensions, Source.Awaits, StateOf)) {
      States[Await] = State;
      for (flow::LocalId Id : Point.InScope)
        IsSeen[Id] = true;
    }
    for (auto [Id, Syntax] : llvm::enumerate(Source.Locals)) {
      if (!Syntax.Declaration && !IsSeen[Id])
        continue;
      Variable Listed = describe(Syntax, *Out.Declaration, Words);
      Listed.Id = Ids[Id] = Variables.size();
      if (!Syntax.Declaration)
        Listed.Where = Words.locate(Syntax.Begin);
      if (Syntax.OperandOf)
        Listed.OperandOf = States[Syntax.OperandOf];
      Variables.push_back(std::move(Listed));
      Locals.push_back(Id);
      Out.Origins.push_back(
          {dyn_cast_or_null<VarDecl>(Syntax.Declaration), Syntax.Expression});
    }
  }

  /// Turns a state's local ids into variable ids.
  void translate(State &Point) const {
    for (LiveVariable &Each : Point.Live) {
      Each.Id = Ids[Each.Id];
      if (Each.Borrower)
        Each.Borrower = Ids[*Each.Borrower];
      if (!Each.NeededAt)
        Each.NeededAt = Variables[Each.Id].End;
      Point.LiveBytes += Variables[Each.Id].Size;
    }
    for (VariableId &Each : Point.Dead)
      Each = Ids[Each];
    for (SelfBorrow &Each : Point.Borrows)
      Each = {Ids[Each.Borrower], Ids[Each.Target], Each.Where};
  }

  /// Lines are those of flow::computeLiveLines.
  void setLiveLines(const flow::Function &Body,
                    ArrayRef<std::vector<LineRange>> Lines,
                    const std::string &File) {
    for (auto [Each, Id] : llvm::zip_equal(Variables, Locals)) {
      if (Each.Where.File != File)
        continue;
      LineRange Scope{Each.Where.Line,
                      std::max(Each.Where.Line, Each.End->Line)};
      if (Body.Locals[Id].is(flow::Local::Temporary |
                             flow::Local::HasDestructor))
        Each.LiveLines = {Scope};
      for (LineRange Live : Lines[Id])
        if (Live.First <= Scope.Last && Scope.First <= Live.Last)
          Each.LiveLines.push_back({std::max(Live.First, Scope.First),
                                    std::min(Live.Last, Scope.Last)});
    }
  }

private:
  static Variable describe(const LocalSyntax &Syntax, const FunctionDecl &Owner,
                           Describer &Words) {
    Variable Listed =
        Syntax.IsThis        ? Words.thisPointer(cast<CXXMethodDecl>(Owner))
        : Syntax.Declaration ? Words.variable(*Syntax.Declaration)
                             : Words.temporary(*Syntax.Expression);
    if (Syntax.IsAwaiter)
      Listed.Kind = VariableKind::Awaiter;
    Listed.IsArgument = Syntax.IsArgument;
    Listed.End = Words.locate(Syntax.End);
    for (SourceLocation Use : Syntax.Uses)
      Listed.Uses.push_back(Words.locate(Use));
    llvm::sort(Listed.Uses);
    Listed.Uses.erase(llvm::unique(Listed.Uses), Listed.Uses.end());
    return Listed;
  }

  std::vector<Variable> &Variables;
  /// Each is the inverse of the other.
  std::vector<VariableId> Ids;
  std::vector<flow::LocalId> Locals;
};

std::string awaitedText(const CoroutineSuspendExpr &Await, StateKind Kind,
                        Describer &Words) {
  if (Kind == StateKind::Initial || Kind == StateKind::Final)
    return std::string(nameOf(Kind)) + "_suspend()";
  const auto *Yielded = dyn_cast<CallExpr>(coreOf(Await.getOperand()));
  return Words.text(Kind == StateKind::Yield && Yielded && Yielded->getNumArgs()
                        ? *Yielded->getArg(0)
                        : *Await.getOperand());
}

bool usesPromiseAllocator(const CoroutineBodyStmt &Body) {
  return anyNode(Body.getAllocate(), [](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    return Call && isa_and_nonnull<CXXMethodDecl>(Call->getDirectCallee());
  });
}

/// With the attribute on both types, Clang elides a call awaited on the spot.
bool isElidable(const FunctionDecl &Function) {
  const CXXRecordDecl *Task = Function.getReturnType()->getAsCXXRecordDecl();
  return Task && Task->hasAttr<CoroAwaitElidableAttr>();
}

} // namespace

Coroutine CoroutineDescriber::heading(const FunctionDecl &Definition) {
  Describer &Words = Unit.Words;
  Coroutine Made{.Name = Words.name(Definition),
                 .FullName = Words.fullName(Definition),
                 .Where = Words.locate(placeOf(Definition)),
                 .End = Words.locate(Definition.getBody()->getEndLoc()),
                 .Instantiated = !Definition.isTemplated(),
                 .Library = isLibrary(Definition),
                 .ReturnType = Words.type(Definition.getReturnType()),
                 .Signature = Words.signature(Definition),
                 .Macros = Words.macrosOf(placeOf(Definition))};
  if (isa<CXXMethodDecl>(Definition))
    Made.Kind = isLambdaBody(Definition) ? CoroutineKind::Lambda
                                         : CoroutineKind::Member;
  if (Made.Kind == CoroutineKind::Lambda)
    Made.Label = Lambdas.labelOf(cast<CXXMethodDecl>(Definition));
  if (!Made.Instantiated)
    return Made;
  Made.Instance = Words.instance(Definition);
  Made.Key = World.Names.text(Unit.keyOf(Definition));
  const CoroutineBodyStmt &Body = *coroutineBody(Definition);
  Variable Promise = Words.variable(*Body.getPromiseDecl());
  Made.Symbol = Unit.symbolOf(Definition);
  Made.PromiseType =
      Words.type(Body.getPromiseDecl()->getType().getCanonicalType());
  Made.PromiseSize = Promise.Size;
  Made.PromiseAlign = Promise.Align;
  if (usesPromiseAllocator(Body))
    Made.Allocator = AllocatorKind::Promise;
  return Made;
}

ExtractedCoroutine
CoroutineDescriber::describe(const FunctionDecl &Definition) {
  ExtractedCoroutine Out{heading(Definition), &Definition};
  Coroutine &Made = Out.Value;
  if (!Made.Instantiated)
    return Out;
  flow::Name Key = Unit.keyOf(Definition);
  const flow::Program::Entry &Analysed = *World.analysed(Key);
  const flow::Function &Body = *Analysed.Body;
  const FunctionSource &Source = Sources[Key];
  if (!Body.is(flow::Function::UnknownStart))
    Made.Start =
        Body.Suspensions.front().Never ? StartKind::Eager : StartKind::Lazy;

  std::vector<StateId> StateOf = numberStates(Body);
  VariableTable Variables(Body, Source, StateOf, Unit.Words, Out);
  std::vector<State> States =
      flow::computeStates(Body, *Analysed.Result, World.Names);
  Variables.setLiveLines(Body, flow::computeLiveLines(Body, States),
                         Made.Where.File);
  Made.States.resize(States.size());
  for (auto [Point, Await, Id] : llvm::zip(States, Source.Awaits, StateOf)) {
    Variables.translate(Point);
    Point.Awaited = awaitedText(*Await, Point.Kind, Unit.Words);
    Point.AwaiterType = Unit.Words.type(Await->getCommonExpr()->getType());
    Made.SelfReferential |= !Point.Borrows.empty();
    Made.States[Id] = std::move(Point);
  }
  Made.Edges = flow::computeEdges(Body, World.Names);
  for (Edge &Each : Made.Edges) {
    Each.From = StateOf[Each.From];
    if (Each.To)
      Each.To = StateOf[*Each.To];
  }
  llvm::sort(Made.Edges);
  Made.Calls = callsOf(Definition, Source, *Analysed.Result, StateOf);
  return Out;
}

std::vector<CoroutineCall> CoroutineDescriber::callsOf(
    const FunctionDecl &Caller, const FunctionSource &Source,
    const flow::Analysis &Flow, ArrayRef<StateId> StateOf) {
  llvm::DenseMap<const Expr *, StateId> ByOperand;
  llvm::DenseMap<flow::LocalId, StateId> ByFrame;
  for (auto [Await, Seen, Id] :
       llvm::zip(Source.Awaits, Flow.Snapshots, StateOf)) {
    ByOperand[Await] = Id;
    for (flow::LocalId Frame : Seen.Awaited)
      ByFrame.try_emplace(Frame, Id);
  }
  std::vector<CoroutineCall> Calls;
  std::vector<bool> HasCallee(StateOf.size());
  for (const TaskCall &Call : Source.Calls)
    for (CoroutineCall Each : resolve(Call)) {
      if (Call.OperandOf)
        Each.AwaitedAt = ByOperand[Call.OperandOf];
      else if (ByFrame.contains(Call.Frame))
        Each.AwaitedAt = ByFrame[Call.Frame];
      if (Call.OperandOf && Call.Callee &&
          !(isElidable(Caller) && isElidable(*Call.Callee)))
        Each.Obstacles = {Obstacle::NotElidable};
      if (Each.AwaitedAt)
        HasCallee[*Each.AwaitedAt] = true;
      Calls.push_back(std::move(Each));
    }
  // A task that was made elsewhere has a frame too, of unknown size.
  for (auto [Await, Id] : llvm::zip(Source.Awaits, StateOf))
    if (!HasCallee[Id] && Unit.Kinds.isTask(Await->getOperand()->getType()))
      Calls.push_back({.Name = Unit.Words.text(*Await->getOperand()),
                       .Where = Unit.Words.locate(Await->getKeywordLoc()),
                       .AwaitedAt = Id});
  return Calls;
}

/// An ordinary function that gives a task stands for the coroutines it calls.
std::vector<CoroutineCall> CoroutineDescriber::resolve(const TaskCall &Call,
                                                       unsigned Depth) {
  constexpr unsigned DeepestWrapper = 8;
  CoroutineCall Direct{.Name = Call.Name,
                       .Where = Unit.Words.locate(Call.Where)};
  if (!Call.Callee) {
    Direct.Kind = CallKind::Indirect;
    if (Call.Targets != flow::Name::None)
      Direct.Dispatch = World.Names.text(Call.Targets);
    return {Direct};
  }
  const FunctionDecl *Definition = Call.Callee->getDefinition();
  bool IsOrdinary = Definition && !coroutineBody(*Definition);
  if (IsOrdinary)
    Direct.Kind = CallKind::Library;
  if (IsOrdinary && Depth < DeepestWrapper &&
      Unit.knowledgeOf(*Definition) == Knowledge::Body &&
      World.analysed(Unit.keyOf(*Definition))) {
    std::vector<CoroutineCall> Through;
    for (const TaskCall &Inner : Sources[Unit.keyOf(*Definition)].Calls)
      for (CoroutineCall Each : resolve(Inner, Depth + 1)) {
        Each.Where = Direct.Where;
        if (Each.Kind != CallKind::Ordinary &&
            !llvm::is_contained(Through, Each))
          Through.push_back(std::move(Each));
      }
    if (!Through.empty())
      return Through;
    Direct.Kind = CallKind::Ordinary;
  }
  Direct.Symbol = Unit.symbolOf(*Call.Callee);
  if (Definition)
    Direct.File = Unit.Words.locate(placeOf(*Definition)).File;
  return {Direct};
}

std::vector<Route> CoroutineDescriber::routes() {
  std::vector<Route> Routes;
  auto GivesTask = [&](const FunctionDecl *Each) {
    return Each && Unit.Kinds.isTask(Each->getReturnType());
  };
  auto Add = [&](const std::string &Key, const FunctionDecl &Target) {
    for (CoroutineCall &Each :
         resolve({&Target, qualifiedName(Target), placeOf(Target)}))
      Routes.push_back({Key, std::move(Each)});
  };
  for (const auto &[Key, Targets] : World.Overriders)
    for (flow::Name Target : Targets)
      if (const FunctionDecl *Each = Unit.declarationOf(Target);
          GivesTask(Each))
        Add(World.Names.text(Key), *Each);
  for (const FunctionDecl *Each : Unit.Surveyed.Functions) {
    if (!GivesTask(Each) || isLibrary(*Each))
      continue;
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Each);
        Method && Method->isVirtual())
      Add(World.Names.text(Unit.keyOf(*Each)), *Each);
    // Other units may see only its declaration.
    if (!coroutineBody(*Each) && Each->isExternallyVisible() &&
        !Each->isInlined() && !Each->isImplicitlyInstantiable())
      Add(Unit.symbolOf(*Each), *Each);
  }
  return Routes;
}

std::vector<Launch>
CoroutineDescriber::launchesIn(const FunctionDecl &Definition) {
  std::vector<Launch> Launches;
  if (coroutineBody(Definition) ||
      Unit.Kinds.isTask(Definition.getReturnType()))
    return Launches;
  for (const TaskCall &Call : Sources[Unit.keyOf(Definition)].Calls)
    for (CoroutineCall &Each : resolve(Call))
      if (Each.Kind != CallKind::Ordinary)
        Launches.push_back({Unit.Words.name(Definition), std::move(Each)});
  return Launches;
}

} // namespace awaitlens
