// A function's entry and exit, and its locals.
#include "Extract/Lowering.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace awaitlens {

using flow::Function;
using flow::Local;

Function lowerFunction(const FunctionDecl &Definition, UnitIndex &Unit,
                       FunctionSource &Source) {
  return Lowering(Definition, Unit, Source).run();
}

Lowering::Lowering(const FunctionDecl &Definition, UnitIndex &Unit,
                   FunctionSource &Source)
    : Definition(Definition), Unit(Unit), Kinds(Unit.Kinds), Source(Source),
      Graph(Body), Here(placeOf(Definition)),
      ScopeEnd(Definition.getBody()->getEndLoc()) {
  Source.Locals.resize(Body.Locals.size());
}

Function Lowering::run() {
  Body.Key = Unit.keyOf(Definition);
  Body.Label = Unit.Names.intern(qualifiedName(Definition));
  Body.Signature = Unit.Names.intern(Unit.Words.signature(Definition));
  Body.Where = here();
  Body.Is = traits();
  declareParameters();
  Returning = Graph.target();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    initialiseMembers(*Constructor);
  if (const CoroutineBodyStmt *Coroutine = coroutineBody(Definition)) {
    coroutine(*Coroutine);
  } else {
    statement(Definition.getBody());
    Graph.enter(Returning.Label);
  }
  Here = ScopeEnd;
  Graph.popTo(0, here());
  Body.Exit = emit(Op::Exit);
  resolveGotos();
  return std::move(Body);
}

flow::Marks Lowering::traits() {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  bool HasThis = Method && Method->isImplicitObjectMemberFunction();
  bool IsAwaitSuspend = HasThis && isNamed(Definition, {"await_suspend"}) &&
                        !coroutineBody(Definition);
  auto InFrame =
      Unit.Surveyed.AwaitedInFrame.find(Method ? Method->getParent() : nullptr);
  bool IsShared = IsAwaitSuspend &&
                  InFrame != Unit.Surveyed.AwaitedInFrame.end() &&
                  !InFrame->second;
  bool IsLibrary = isLibrary(Definition) || Unit.Models.find(Definition);
  flow::Marks Is = 0;
  for (auto [Holds, Trait] : {
           std::pair{coroutineBody(Definition) != nullptr, Function::Coroutine},
           {isLambdaBody(Definition) && HasThis, Function::Lambda},
           {Definition.isMain(), Function::Main},
           {isa<CXXConstructorDecl, CXXDestructorDecl>(Definition),
            Function::Structor},
           {IsAwaitSuspend, Function::AwaitSuspend},
           {IsShared, Function::SharedAwaiter},
           {Unit.isReported(Definition) && !Unit.Models.find(Definition),
            Function::Reported},
           {!IsLibrary && Definition.isExternallyVisible() &&
                (!Definition.isInlined() || (Method && Method->isVirtual())),
            Function::Exported},
       })
    Is |= Holds ? Trait : 0;
  return Is;
}

void Lowering::declareParameters() {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  if (Method && Method->isImplicitObjectMemberFunction() &&
      Body.is(Function::Coroutine)) {
    This = addLocal("this", Local::Parameter, {},
                    {.IsThis = true, .End = ScopeEnd});
    Graph.push({This, Unit.site(ScopeEnd)});
  }
  for (auto [Position, Parameter] : llvm::enumerate(Definition.parameters())) {
    Here = Parameter->getLocation();
    QualType Type = Parameter->getType();
    flow::LocalId Id = addVariable(*Parameter);
    Value Address = onLocal(Op::Address, Id);
    if (Type->isReferenceType() || Kinds.holdsPointers(Type))
      emit(Op::Store,
           {Address,
            Graph.emit({.Kind = Op::Argument,
                        .Adds = Kinds.letsTasksRun(Type) ? Loan::Running : 0U,
                        .Where = here(),
                        .Subject = unsigned(Position + 1),
                        .Label = Type->isReferenceType() ? Unit.keyOfClass(Type)
                                                         : flow::Name::None})});
    if (!Type->isReferenceType())
      adopt(Address, Type);
    // A member that is given a shared_ptr to its own class is kept alive by it.
    if (Method && !Type->isReferenceType() && Kinds.isSharedPointer(Type) &&
        Kinds.contains(Type, [&](QualType Each) {
          return classOf(Each) == Method->getParent();
        }))
      emit(Op::Pin);
    Graph.push(cleanupOf(Id, Type));
  }
}

void Lowering::initialiseMembers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Each : Constructor.inits())
    fullExpression(Each->getSourceRange().getEnd(), [&] {
      const Expr &Initialiser = *Each->getInit();
      if (const FieldDecl *Field = Each->getAnyMember())
        initialise(Initialiser,
                   apply(Op::Field, thisPointer(),
                         Unit.marksOfData(*Field) & Loan::OneOfMany,
                         Unit.keyOfData(*Field)),
                   Field->getType());
      else
        initialise(Initialiser, thisPointer(), Initialiser.getType());
    });
}

flow::LocalId Lowering::addLocal(StringRef Label, flow::Marks Is, QualType Type,
                                 LocalSyntax Syntax) {
  bool IsObject = !Type.isNull() && !Type->isReferenceType();
  bool LetsRun = IsObject && (Kinds.letsTasksRun(Type) ||
                              (isHandle(Type) && !(Is & Local::Parameter)));
  Is |= LetsRun ? 0 : Local::Cancels;
  if (IsObject) {
    std::optional<TaskType> Task = Kinds.Tasks.find(Type);
    Is |= (Type.isDestructedType() ? Local::HasDestructor : 0) |
          (Task && Task->OwnsFrame ? Local::OwnsFrame : 0) |
          (Kinds.isSharedPointer(Type) ? Local::SharedPointer : 0);
    if (Body.is(Function::Coroutine) && Kinds.isThreadBound(Type))
      Is |= Local::ThreadBound;
  }
  Body.Locals.push_back({Unit.Names.intern(Label), here(), Is});
  Syntax.Begin = Here;
  Source.Locals.push_back(std::move(Syntax));
  return Body.Locals.size() - 1;
}

flow::LocalId Lowering::addVariable(const ValueDecl &Declared) {
  flow::Marks Is = isa<ParmVarDecl>(Declared) ? Local::Parameter : 0;
  if (ScopeEnd == Definition.getBody()->getEndLoc())
    Is |= Local::Outermost;
  flow::LocalId Id =
      addLocal(Unit.Words.variableName(Declared), Is, Declared.getType(),
               {.Declaration = &Declared, .End = ScopeEnd});
  if (!Declared.getType()->isReferenceType())
    Body.Locals[Id].Class = Unit.keyOfClass(Declared.getType());
  return Variables[&Declared] = Id;
}

void Lowering::declare(const VarDecl &Declared) {
  if (!Declared.hasLocalStorage())
    return;
  Here = Declared.getLocation();
  flow::LocalId Id = addVariable(Declared);
  onLocal(Op::Begin, Id);
  MadePin = false;
  llvm::SaveAndRestore Inside(Declaring, {&Declared, {}});
  if (const Expr *Initialiser = Declared.getInit())
    fullExpression(Initialiser->getEndLoc(), [&] {
      initialise(*Initialiser, onLocal(Op::Address, Id), Declared.getType());
    });
  flow::Cleanup Ends = cleanupOf(Id, Declared.getType());
  addCallback(Ends);
  if (pinsThis(Declared)) {
    emit(Op::Pin);
    Ends.Unpins = !Graph.isPinned();
  }
  Graph.push(Ends);
  if (const auto *Group = dyn_cast<DecompositionDecl>(&Declared))
    for (const BindingDecl *Binding : Group->flat_bindings()) {
      flow::LocalId Part = addVariable(*Binding);
      if (Declared.getType()->isReferenceType())
        Body.Locals[Part].Is &= ~(Local::HasDestructor | Local::ThreadBound);
      onLocal(Op::Begin, Part);
      Graph.push({Part, Ends.End});
    }
}

/// The build's compiler may differ from Clang on the temporaries of a
/// range-for.
bool Lowering::isExtended(const MaterializeTemporaryExpr &Made) const {
  const VarDecl *Variable = Declaring.Variable;
  std::optional<bool> ExtendsAll = Unit.Options.ExtendsRangeTemporaries;
  if (!ExtendsAll || !Variable || !Variable->isCXXForRangeImplicitVar() ||
      !Variable->getType()->isReferenceType())
    return Made.getExtendingDecl() != nullptr;
  return *ExtendsAll ||
         is_contained(temporariesBoundBy(*Variable->getInit()), &Made);
}

Value Lowering::temporary(const Expr &Initialiser, bool Extended) {
  const Expr *Core = coreOf(&Initialiser);
  llvm::SaveAndRestore At(Here, InDefault ? Here : Initialiser.getBeginLoc());
  QualType Type = Initialiser.getType();
  flow::LocalId Id =
      addLocal(Unit.Words.temporaryName(Initialiser),
               Local::Temporary |
                   (isa<CoroutineSuspendExpr>(Core) ? Local::AwaitResult : 0),
               Type,
               {.Expression = &Initialiser,
                .OperandOf = Awaiting,
                .End = Extended ? ScopeEnd : ExpressionEnd});
  onLocal(Op::Begin, Id);
  initialise(Initialiser, onLocal(Op::Address, Id), Type);
  flow::Cleanup Ends = cleanupOf(Id, Type);
  Ends.Extended = Extended;
  Graph.push(Ends);
  return onLocal(Op::Address, Id);
}

/// An object that comes from elsewhere may have co-owners, or hold a lock.
void Lowering::adopt(Value Object, QualType Type) {
  if (!classOf(Type))
    return;
  if (Kinds.contains(
          Type, [&](QualType Each) { return Kinds.isSharedPointer(Each); }))
    apply(Op::Share, Object);
  if (InResume || !Kinds.holdsGuard(Type))
    return;
  if (Kinds.isOwner(Type))
    apply(Op::Lock, apply(Op::Owned, Object), Doubt::MayBeUnlocked);
  else
    apply(Op::Lock, Object);
}

Value Lowering::emit(Op Kind, std::vector<Value> Inputs, flow::Marks Adds,
                     flow::Name Label) {
  return Graph.emit({.Kind = Kind,
                     .Adds = Adds,
                     .Where = here(),
                     .Label = Label,
                     .Inputs = std::move(Inputs)});
}

Value Lowering::apply(Op Kind, Value Input, flow::Marks Adds,
                      flow::Name Label) {
  return Input ? emit(Kind, {Input}, Adds, Label) : 0;
}

Value Lowering::onLocal(Op Kind, unsigned Id) {
  return Graph.emit({.Kind = Kind, .Where = here(), .Subject = Id});
}

Value Lowering::unite(ArrayRef<Value> Values, flow::Marks Adds) {
  std::vector<Value> Inputs = Values;
  std::erase(Inputs, 0);
  if (Inputs.size() <= 1 && (!Adds || Inputs.empty()))
    return Inputs.empty() ? 0 : Inputs.front();
  return emit(Op::Union, std::move(Inputs), Adds);
}

Value Lowering::load(Value Address, QualType Type) {
  if (Type->isReferenceType() || Kinds.holdsPointers(Type))
    return apply(Op::Load, Address);
  use(Address);
  return 0;
}

void Lowering::store(Value Address, Value Stored, QualType Type) {
  if (Address && (Stored || Kinds.holdsPointers(Type)))
    emit(Op::Store, {Address, Stored});
  else
    use(Address);
}

void Lowering::use(Value Address) {
  // A local that is named directly is alive.
  if (Body.Events[Address].Kind != Op::Address)
    apply(Op::Use, Address);
}

} // namespace awaitlens
