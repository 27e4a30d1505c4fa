#include "Extract/Emitter.h"
#include "Extract/Sharing.h"

using namespace clang;

namespace awaitlens {

using flow::Function;
using flow::Local;

Emitter::Emitter(const FunctionDecl &Definition, UnitIndex &Unit,
                 FunctionSource &Source)
    : Definition(Definition), Unit(Unit), Kinds(Unit.Kinds), Source(Source),
      Graph(Body), Here(placeOf(Definition)),
      ScopeEnd(Definition.getBody() ? Definition.getBody()->getEndLoc()
                                    : Here) {
  Source.Locals.resize(Body.Locals.size());
}

Value Emitter::emit(Op Kind, std::vector<Value> Inputs, flow::Marks Adds,
                    flow::Name Label) {
  return Graph.emit({.Kind = Kind,
                     .Adds = Adds,
                     .Where = here(),
                     .Label = Label,
                     .Inputs = std::move(Inputs)});
}

Value Emitter::apply(Op Kind, Value Input, flow::Marks Adds, flow::Name Label) {
  return Input ? emit(Kind, {Input}, Adds, Label) : 0;
}

Value Emitter::onLocal(Op Kind, unsigned Id) {
  return Graph.emit({.Kind = Kind, .Where = here(), .Subject = Id});
}

Value Emitter::unite(ArrayRef<Value> Values, flow::Marks Adds) {
  std::vector<Value> Inputs = Values;
  std::erase(Inputs, 0);
  if (Inputs.size() <= 1 && (!Adds || Inputs.empty()))
    return Inputs.empty() ? 0 : Inputs.front();
  return emit(Op::Union, std::move(Inputs), Adds);
}

Value Emitter::load(Value Address, QualType Type) {
  if (Type->isReferenceType() || Kinds.holdsPointers(Type))
    return apply(Op::Load, Address);
  use(Address);
  return 0;
}

void Emitter::store(Value Address, Value Stored, QualType Type) {
  noteKept(Address, Stored);
  // A pointer back to the object that one move sets, the next one mends.
  if (const auto *Made = dyn_cast<CXXConstructorDecl>(&Definition);
      Stored && Made && Made->isMoveConstructor() && !Unit.IsCautious)
    Stored = emit(Op::Except, {Stored, onLocal(Op::Argument, 0)});
  if (Address && (Stored || Kinds.holdsPointers(Type)))
    emit(Op::Store, {Address, Stored});
  else
    use(Address);
}

void Emitter::expose(Value Given, flow::Name Callee) {
  if (Unit.IsCautious)
    apply(Op::Expose, Given, {}, Callee);
}

void Emitter::noteKept(Value Address, Value Stored) {
  if (!Unit.IsCautious || !Stored)
    return;
  const flow::Event *Root = &Body.Events[Address];
  while (Root->Inputs.size() == 1 &&
         (Root->Kind == Op::Field || Root->Kind == Op::Union))
    Root = &Body.Events[Root->Inputs.front()];
  bool IsInLocal =
      Root->Kind == Op::Address &&
      !Body.Locals[Root->Subject].is(Local::Heap) &&
      !(Root->Subject <= Function::Promise && Body.is(Function::Coroutine));
  if (IsInLocal)
    emit(Op::Keep, {Address, Stored});
  else
    expose(Stored);
}

void Emitter::use(Value Address) {
  // A local that is named directly is alive.
  if (Body.Events[Address].Kind != Op::Address)
    apply(Op::Use, Address);
}

void Emitter::invalidate(Value Container, flow::Change How, StringRef Operation,
                         Value Position, Doubt Doubts) {
  if (Container)
    Graph.emit({.Kind = Op::Invalidate,
                .Is = Around.flagsOfChange(),
                .Adds = Doubts,
                .How = How,
                .Where = here(),
                .Label = Unit.Names.intern(Operation),
                .Inputs = {Container, Position}});
}

/// Whether it is the address of a named local.
bool Emitter::isVariable(Value Address) const {
  const flow::Event &Made = Body.Events[Address];
  return Made.Kind == Op::Address && Source.Locals[Made.Subject].Declaration;
}

flow::LocalId Emitter::addLocal(StringRef Label, flow::Flags Is, QualType Type,
                                LocalSyntax Syntax) {
  bool IsObject = !Type.isNull() && !Type->isReferenceType();
  bool LetsRun = IsObject && (Kinds.letsTasksRun(Type) ||
                              (isHandle(Type) && !(Is & Local::Parameter)));
  Is |= LetsRun ? 0 : Local::Cancels;
  if (IsObject) {
    std::optional<TaskType> Task = Kinds.Tasks.find(Type);
    Is |= (Type.isDestructedType() ? Local::HasDestructor : 0) |
          (Task && Task->OwnsFrame ? Local::OwnsFrame : 0) |
          (Task || isHandle(Type) ? Local::OneTask : 0) |
          (Kinds.holdsTasks(Type) ? Local::HoldsTasks : 0) |
          (Unit.Manners.destroysFrames(Type) &&
                   (Task || !Unit.Manners.maySpareTasks(Definition))
               ? Local::DestroysFrame
               : 0) |
          (Kinds.isSharedPointer(Type) ? Local::SharedPointer : 0);
    if (Body.is(Function::Coroutine) && Kinds.isThreadBound(Type))
      Is |= Local::ThreadBound;
  }
  Body.Locals.push_back({Unit.Names.intern(Label), here(), Is});
  Syntax.Begin = Here;
  Source.Locals.push_back(std::move(Syntax));
  return Body.Locals.size() - 1;
}

/// An object that comes from elsewhere may have co-owners, or hold a lock.
void Emitter::adopt(Value Object, QualType Type) {
  if (!classOf(Type))
    return;
  share(*this, Object, Type);
  if (Around.InResume || !Kinds.holdsGuard(Type))
    return;
  if (Kinds.isOwner(Type))
    apply(Op::Lock, apply(Op::Owned, Object), Doubt::MayBeUnlocked);
  else
    apply(Op::Lock, Object);
}

flow::Cleanup Emitter::cleanupOf(flow::LocalId Id, QualType Type) {
  return {Id, Unit.site(Source.Locals[Id].End), Unit.Ends.finalisersOf(Type)};
}

void Emitter::finalise(Value Object, QualType Type) {
  if (Object && !Type.isNull())
    Graph.finalise(Object, Unit.Ends.finalisersOf(Type), here());
}

Value Emitter::contents(const Operand &Given) {
  if (!Given.Address || !Kinds.holdsPointers(Given.Type))
    return Given.Scalar;
  return apply(Op::Load, Given.Address,
               flow::when(Kinds.isErased(Given.Type) ||
                              (Kinds.hasOwnFields(Given.Type) &&
                               !Kinds.isOwner(Given.Type)),
                          Trait::AllFields));
}

Value Emitter::passed(const Operand &Given) {
  if (Given.IsReference)
    return Given.Address;
  Value Held = contents(Given);
  // A written constructor makes the frame's copy point into itself.
  const CXXRecordDecl *Class = classOf(Given.Type);
  bool IsReseated =
      Held && Class && any_of(Class->ctors(), [](const auto *Each) {
        return Each->isCopyOrMoveConstructor() && Each->isUserProvided();
      });
  return IsReseated ? emit(Op::Except, {Held, Given.Address}) : Held;
}

} // namespace awaitlens
