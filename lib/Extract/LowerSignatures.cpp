// A call judged by its types alone.
#include "Extract/Lowering.h"
#include "clang/AST/Attr.h"
#include "clang/Analysis/Analyses/LifetimeSafety/LifetimeAnnotations.h"

using namespace clang;

namespace awaitlens {

Value Lowering::callBySignature(const CallSite &Call) {
  if (Call.HasObject && Kinds.isView(Call.object().Type) &&
      !givesAwaitable(Call) && !InResume)
    return callView(Call);
  // Awaiting `generator.next()` runs the generator.
  if (Awaiting && !InResume && Call.HasObject &&
      Kinds.isTask(Call.object().Type) && Call.Result->isRecordType() &&
      !givesTask(Call))
    return contents(Call.object());
  // An algorithm calls what it is given, on the elements that it is given.
  if (!Call.HasObject && isInStd(*Call.Callee) && !Kinds.isOwner(Call.Result))
    for (const Operand &Each : Call.Operands)
      if (classOf(Each.Type) && classOf(Each.Type)->isLambda() &&
          Kinds.isIterator(Call.Operands.front().Type)) {
        Operand Element = Call.Operands.front();
        Element.Address = apply(Op::Element, contents(Element));
        Element.IsReference = true;
        invoke(Each, Element);
      }
  Value Result = assumeResult(Call, 0);
  if (flow::LocalId Frame = noteTask(Call))
    Result = unite({Result, unite(onLocal(Op::Address, Frame), Loan::Handle)});
  consume(Call);
  return Result;
}

/// The callee reads its operands, and keeps no pointer.
void Lowering::consume(const CallSite &Call) {
  bool GivesTask = Kinds.holdsTasks(Call.Result);
  for (const Operand &Each : Call.Operands) {
    if (!Each.Syntax)
      continue;
    bool IsObject = Call.HasObject && &Each == &Call.object();
    // Reading and writing in one step is how two threads agree on who goes on.
    bool Arbitrates = IsObject && isStdClass(Each.Type, {"atomic"}) &&
                      !Call.Result->isVoidType() &&
                      !llvm::cast<CXXMethodDecl>(Call.Callee)->isConst() &&
                      Call.Callee->getOverloadedOperator() != OO_Equal;
    use(unite(Each.Address, Arbitrates && Body.is(flow::Function::AwaitSuspend)
                                ? Doubt::AtomicProtocol
                                : 0));
    bool IsMutable = !Each.Type.isConstQualified();
    bool IsText = Each.Type->isPointerType() || Kinds.isView(Each.Type);
    if (IsText && !isHandle(Each.Type) && !Kinds.isIterator(Each.Type))
      use(contents(Each));
    if (Kinds.isSharedPointer(Each.Type) && !IsObject &&
        Call.Result != Unit.Context.BoolTy && !makesSoleOwner(*Each.Syntax))
      apply(Op::Share, Each.Address);
    if (!Each.Address || !IsMutable)
      continue;
    // A view of an rvalue takes nothing from it.
    bool IsViewed =
        Kinds.borrowing(Call.HasObject ? Call.object().Type : Call.Result,
                        Each.Type) == Borrowing::Owned;
    if (Each.IsRvalue && Each.Type.isDestructedType() && !IsViewed &&
        (!IsObject || Kinds.isTask(Each.Type)))
      apply(Op::Move, Each.Address);
    else if (Kinds.isTask(Each.Type) && !GivesTask)
      apply(Op::Release, Each.Address);
  }
}

Value Lowering::assumeResult(const CallSite &Call, flow::Marks Doubts) {
  QualType Result = Call.Result;
  if (givesTask(Call))
    return assumeTask(Call, Doubts);
  if (!Result->isReferenceType() && !Kinds.holdsPointers(Result))
    return 0;
  if (Value Annotated = annotatedBorrows(Call))
    return Annotated;

  ArrayRef<Operand> Sources = Call.Operands;
  bool IsOnePointer = Result->isPointerOrReferenceType() ||
                      (Kinds.isIterator(Result) && !Kinds.isOwner(Result));
  if (Call.HasObject &&
      Kinds.borrowing(Result, Call.object().Type) != Borrowing::Address) {
    bool IsSlice =
        Kinds.isView(Result) && findMethod(*classOf(Result), "data") != nullptr;
    // An accessor gives a part of its object, but may give something else.
    if (IsOnePointer || IsSlice)
      return unite(
          apply(Op::Field, Call.object().Address, 0,
                Unit.Names.intern(Call.Callee->getNameAsString() + "()@")),
          IsOnePointer ? Doubt::UnknownCode : Doubts);
  }
  if (!IsOnePointer)
    return unite(borrowedBy(Result, Sources), Doubts);

  // std::find gives one of its iterators, never the value that it looks for.
  const Operand *First = find_if(Sources, [&](const Operand &Each) {
    return Kinds.borrowing(Result, Each.Type) != Borrowing::None;
  });
  SmallVector<Operand> Alike;
  copy_if(Sources, std::back_inserter(Alike), [&](const Operand &Each) {
    return First != Sources.end() &&
           Unit.Context.hasSameUnqualifiedType(Each.Type, First->Type);
  });
  return unite(borrowedBy(Result, Alike),
               isInStd(*Call.Callee) ? Doubts : Doubt::UnknownCode);
}

/// A task borrows its reference, pointer and view arguments.
Value Lowering::assumeTask(const CallSite &Call, flow::Marks Doubts) {
  TaskType Task = *Kinds.Tasks.find(Call.Result);
  // An eager task may be done with them by the time that it is returned.
  if (Task.Start != StartKind::Lazy)
    Doubts |= Doubt::UnknownCode;
  bool IsPromised =
      classOf(Call.Result)->hasAttr<CoroLifetimeBoundAttr>() &&
      !(Call.Callee && Call.Callee->hasAttr<CoroDisableLifetimeBoundAttr>());
  bool IsLibrary =
      Call.Callee && Unit.knowledgeOf(*Call.Callee) == Knowledge::Signature;
  SmallVector<Value> Borrowed;
  if (Call.Callee)
    Borrowed.push_back(annotatedBorrows(Call));
  for (const Operand &Each : Call.Operands) {
    bool IsLight = Kinds.isView(Each.Type) || Kinds.holdsTasks(Each.Type) ||
                   Each.Type->isPointerType();
    bool IsCertain = IsPromised || (IsLibrary && Kinds.isTask(Each.Type));
    if (IsLight || !Each.IsReference || Each.IsRvalue)
      Borrowed.push_back(unite(contents(Each), IsCertain ? 0 : Doubts));
    // It takes over the tasks of a range.
    if (Kinds.isIterator(Each.Type) && Kinds.pointsAtTasks(Each.Type))
      Borrowed.push_back(unite(apply(Op::Load, contents(Each)), Doubts));
    const CXXRecordDecl *Class = classOf(Each.Type);
    if (!Each.IsReference ||
        (IsLibrary && (IsLight || (Class && Class->isEmpty()))))
      continue;
    // A library usually copies what it can.
    bool MayBeCopied = Each.IsRvalue || !Class || isCopyable(*Class);
    Borrowed.push_back(
        unite(Each.Address,
              IsPromised ? 0 : (MayBeCopied ? Doubt::UnknownCode : Doubts)));
  }
  return apply(Op::Lend, unite(Borrowed),
               Task.Start == StartKind::Eager ? Loan::Running : 0,
               Unit.Names.intern(Call.Callee ? qualifiedName(*Call.Callee)
                                             : Unit.Words.text(*Call.Syntax)));
}

/// What `[[clang::lifetimebound]]` says that the result borrows.
Value Lowering::annotatedBorrows(const CallSite &Call) {
  SmallVector<Value> Borrowed;
  auto Add = [&](const Operand &Bound) {
    bool IsThroughView = !Call.Result->isReferenceType() &&
                         Kinds.isView(Bound.Type) && Kinds.isView(Call.Result);
    Borrowed.push_back(IsThroughView ? contents(Bound) : passed(Bound));
  };
  if (Call.HasObject &&
      lifetimes::implicitObjectParamIsLifetimeBound(Call.Callee))
    Add(Call.object());
  for (auto [Parameter, Argument] : llvm::zip(
           Call.Callee->getMostRecentDecl()->parameters(), Call.arguments()))
    if (Parameter->hasAttr<LifetimeBoundAttr>())
      Add(Argument);
  return unite(Borrowed);
}

/// What a To borrows when it is made from these operands.
Value Lowering::borrowedBy(QualType To, ArrayRef<Operand> From) {
  if (!To->isReferenceType() && !Kinds.holdsPointers(To))
    return 0;
  SmallVector<Value> Borrowed;
  if (!To->isReferenceType() && From.size() > 1 && classOf(To) &&
      isStdClass(To, {"pair", "tuple"}))
    if (SmallVector<QualType> Elements = typeArgumentsOf(*classOf(To));
        Elements.size() == From.size()) {
      for (auto [Element, Each] : llvm::zip(Elements, From))
        Borrowed.push_back(borrowedBy(Element, Each));
      return unite(Borrowed);
    }
  for (const Operand &Each : From) {
    // What an element's own constructor keeps is a guess.
    bool IsGuess = Kinds.isOwner(To) && Kinds.contains(To, [&](QualType Part) {
      return classOf(Part) && !Unit.Models.isUnread(*classOf(Part)) &&
             !Kinds.isTask(Part) && Kinds.holdsPointers(Part);
    }) && !Kinds.contains(To, [&](QualType Part) {
      return classOf(Part) && classOf(Part) == classOf(Each.Type) &&
             Kinds.holdsPointers(Part);
    });
    Value Found = 0;
    if (Kinds.isOwner(To) && isStdClass(Each.Type, {"initializer_list"}))
      Found = apply(Op::Load, contents(Each));
    else if (Borrowing How = Kinds.borrowing(To, Each.Type);
             How == Borrowing::Contents)
      Found = contents(Each);
    else if (How == Borrowing::Owned && Each.IsReference)
      Found = apply(Op::Owned, Each.Address,
                    Kinds.isIterator(To) ? Loan::Iterator : 0);
    else if (How == Borrowing::Address && Each.IsReference)
      Found = Each.Address;
    Borrowed.push_back(unite(Found, IsGuess ? Doubt::UnknownCode : 0));
    if (!Kinds.contains(To,
                        [&](QualType Part) { return Kinds.isErased(Part); }))
      continue;
    if (Found)
      Borrowed.push_back(deferredChanges(Each));
    Borrowed.push_back(codeOf(Each, /*OnlyCoroutines=*/true));
  }
  return unite(Borrowed);
}

} // namespace awaitlens
