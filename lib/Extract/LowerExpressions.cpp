// Operators, conversions and the making of objects.
#include "Extract/Lowering.h"

using namespace clang;

namespace awaitlens {
namespace {

bool makesObject(const Expr &Node) {
  return Node.isPRValue() &&
         (Node.getType()->isRecordType() || Node.getType()->isArrayType());
}

/// The operand of a node that adds nothing to it, or null.
const Expr *transparentOperand(const Expr &Node) {
  if (isa<ParenExpr, FullExpr, CXXBindTemporaryExpr>(Node))
    return unwrap(&Node);
  if (const auto *List = dyn_cast<InitListExpr>(&Node))
    return List->getNumInits() == 1 &&
                   (!makesObject(Node) || List->isTransparent())
               ? List->getInit(0)
               : nullptr;
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&Node))
    return Rewritten->getSemanticForm();
  const Expr *Chosen = Node.IgnoreParens();
  if (const auto *Indexed = dyn_cast<PackIndexingExpr>(&Node))
    Chosen = Indexed->getSelectedExpr();
  return Chosen == &Node ? nullptr : Chosen;
}

} // namespace

Value Lowering::value(const Expr &Node) {
  return makesObject(Node) ? temporary(Node) : lower(Node, 0);
}

void Lowering::initialise(const Expr &Node, Value Into, QualType Type) {
  if (makesObject(Node))
    lower(Node, Into);
  else if (Node.isGLValue() && !Type->isReferenceType())
    store(Into, load(lower(Node, 0), Type), Type);
  else if (Value Stored = lower(Node, 0))
    store(Into, Stored, Type);
}

Value Lowering::lower(const Expr &Node, Value Into) {
  SourceLocation Where = Node.getExprLoc();
  llvm::SaveAndRestore At(Here, InDefault || Where.isInvalid() ? Here : Where);
  Value Result = dispatch(Node, Into);
  return Node.isGLValue() || Node.getType()->isPointerType() ? Result : 0;
}

void Lowering::discard(const Expr &Node) {
  // `(void)x` and a lone `x` read nothing.
  const Expr *Bare = Node.IgnoreParens();
  if (!isa<DeclRefExpr>(Bare))
    value(*Bare);
}

Value Lowering::dispatch(const Expr &Node, Value Into) {
  if (const Expr *Inner = transparentOperand(Node))
    return lower(*Inner, Into);
  if (const auto *Named = dyn_cast<DeclRefExpr>(&Node))
    return variable(*Named->getDecl(), /*Reads=*/Named != Written);
  if (const auto *Cast = dyn_cast<CastExpr>(&Node))
    return cast(*Cast, Into);
  if (const auto *Member = dyn_cast<MemberExpr>(&Node))
    return member(*Member);
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return call(*Call, Into);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return binary(*Binary, Into);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return unary(*Unary);
  if (isa<CXXThisExpr>(Node))
    return thisPointer();
  if (const auto *Made = dyn_cast<MaterializeTemporaryExpr>(&Node))
    return Made->getStorageDuration() >= SD_Thread
               ? 0
               : temporary(*Made->getSubExpr(), isExtended(*Made));
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Node))
    return element(
        unite({value(*Element->getLHS()), value(*Element->getRHS())}));
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Node))
    return conditional(*Choice, Into);
  if (const auto *Await = dyn_cast<CoroutineSuspendExpr>(&Node))
    return await(*Await, Into);
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&Node))
    return Opaques.lookup(Opaque);
  if (const auto *New = dyn_cast<CXXNewExpr>(&Node))
    return allocate(*New);
  if (const auto *Block = dyn_cast<StmtExpr>(&Node))
    return statementExpression(*Block, Into);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node)) {
    llvm::SaveAndRestore Inside(InDefault, true);
    return lower(*Default->getExpr(), Into);
  }
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&Node)) {
    llvm::SaveAndRestore Inside(InDefault, true);
    return lower(*Default->getExpr(), Into);
  }

  if (const auto *Made = dyn_cast<CXXConstructExpr>(&Node)) {
    construct(*Made, Into);
  } else if (const auto *List = dyn_cast<InitListExpr>(&Node)) {
    aggregate(Node.getType(), List->inits(), Into);
  } else if (const auto *List = dyn_cast<CXXParenListInitExpr>(&Node)) {
    aggregate(Node.getType(), List->getInitExprs(), Into);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    closure(*Lambda, Into);
  } else if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&Node)) {
    store(Into, value(*List->getSubExpr()), Node.getType());
  } else if (const auto *Copy = dyn_cast<ArrayInitLoopExpr>(&Node)) {
    initialise(*Copy->getCommonExpr()->getSourceExpr(), Into, Node.getType());
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&Node)) {
    Value Deleted = unite(value(*Delete->getArgument()),
                          countsDown(Definition) ? Doubt::OtherOwner : 0);
    finalise(Deleted, Delete->getDestroyedType());
    apply(Op::Delete, Deleted);
  } else if (const auto *Id = dyn_cast<CXXTypeidExpr>(&Node)) {
    if (Id->isPotentiallyEvaluated())
      use(value(*Id->getExprOperand()));
  } else if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Node)) {
    for (const Stmt *Child : Node.children())
      if (const auto *Part = dyn_cast_or_null<Expr>(Child))
        value(*Part);
    if (isa<CXXThrowExpr>(Node)) {
      Graph.emitThrowing({.Where = here()});
      Graph.stop();
    }
  }
  return 0;
}

Value Lowering::cast(const CastExpr &Cast, Value Into) {
  const Expr &From = *Cast.getSubExpr();
  if (Cast.getCastKind() == CK_ToVoid) {
    discard(From);
    return 0;
  }
  if (Into && makesObject(From))
    return lower(From, Into);
  Value Result = value(From);
  if (!llvm::is_contained({CK_LValueToRValue, CK_LValueToRValueBitCast},
                          Cast.getCastKind()))
    return Result;
  if (const auto *Field = dyn_cast_or_null<FieldDecl>(namedBy(From));
      Field && Kinds.isOwningField(*Field)) {
    use(Result);
    return apply(Op::Owned, Result);
  }
  noteNullTest(Cast, Result);
  return load(Result, Cast.getType());
}

/// Where a pointer is null, it borrows nothing.
void Lowering::noteNullTest(const CastExpr &Read, Value Address) {
  if (!Tested || !Address || !Read.getType()->isPointerType())
    return;
  const Expr *Pointer = Tested;
  bool IsNullIfTrue = false;
  if (const auto *Comparison = dyn_cast<BinaryOperator>(Tested);
      Comparison && Comparison->isEqualityOp() &&
      isEmptyValue(*Comparison->getRHS())) {
    Pointer = Comparison->getLHS();
    IsNullIfTrue = Comparison->getOpcode() == BO_EQ;
  }
  if (Pointer->IgnoreParenImpCasts() == Read.IgnoreParenImpCasts())
    (IsNullIfTrue ? OnSuccess : OnFailure)[Tested] = {
        {.Kind = Op::Empty, .Where = here(), .Inputs = {Address}}};
}

Value Lowering::unary(const UnaryOperator &Unary) {
  Value Result = value(*Unary.getSubExpr());
  if (Unary.isPostfix())
    return load(Result, Unary.getType());
  if (Unary.isPrefix())
    use(Result);
  return Result;
}

Value Lowering::binary(const BinaryOperator &Binary, Value Into) {
  const Expr &Left = *Binary.getLHS();
  const Expr &Right = *Binary.getRHS();
  if (Binary.isCommaOp()) {
    discard(Left);
    return lower(Right, Into);
  }
  if (Binary.isLogicalOp()) {
    value(Left);
    Graph.either([&] { value(Right); }, [] {});
    return 0;
  }
  if (!Binary.isAssignmentOp())
    return unite({value(Left), value(Right)});
  Value Assigned = value(Right);
  if (Binary.isCompoundAssignmentOp()) {
    Value Target = value(Left);
    use(Target);
    return Target;
  }
  Value Target = assignee(Left);
  const auto *Field = dyn_cast_or_null<FieldDecl>(namedBy(Left));
  overwrite(Left, Right, Target);
  if (!Field || !Kinds.isOwningField(*Field))
    store(Target, Assigned, Left.getType());
  return Target;
}

Value Lowering::conditional(const AbstractConditionalOperator &Choice,
                            Value Into) {
  if (const auto *Elvis = dyn_cast<BinaryConditionalOperator>(&Choice)) {
    Value Common = value(*Elvis->getCommon());
    Opaques[Elvis->getOpaqueValue()] = Common;
  }
  value(*Choice.getCond());
  Value First = 0;
  Value Second = 0;
  Graph.either([&] { First = lower(*Choice.getTrueExpr(), Into); },
               [&] { Second = lower(*Choice.getFalseExpr(), Into); });
  return unite({First, Second});
}

void Lowering::aggregate(QualType Type, ArrayRef<Expr *> Parts, Value Into) {
  const CXXRecordDecl *Class = classOf(Type);
  SmallVector<const FieldDecl *> Fields;
  if (Class && !Class->isUnion() && !Kinds.isOwner(Type)) {
    Fields.resize(Class->getNumBases());
    copy_if(Class->fields(), std::back_inserter(Fields),
            [](const FieldDecl *Each) { return !Each->isUnnamedBitField(); });
  }
  llvm::SaveAndRestore Inside(Initialised, Into);
  for (auto [Index, Part] : llvm::enumerate(Parts)) {
    if (!Part)
      continue;
    if (const FieldDecl *Field =
            Index < Fields.size() ? Fields[Index] : nullptr)
      initialise(*Part,
                 apply(Op::Field, Into,
                       Unit.marksOfData(*Field) & Loan::OneOfMany,
                       Unit.keyOfData(*Field)),
                 Field->getType());
    else
      initialise(*Part, element(Into), Part->getType());
  }
}

void Lowering::closure(const LambdaExpr &Lambda, Value Into) {
  for (auto [Capture, Initialiser, Field] :
       llvm::zip(Lambda.captures(), Lambda.capture_inits(),
                 Lambda.getLambdaClass()->fields())) {
    if (!Initialiser)
      continue;
    const ValueDecl *Captured =
        Capture.capturesVariable() ? Capture.getCapturedVar() : nullptr;
    initialise(*Initialiser,
               apply(Op::Field, Into, 0, Unit.keyOfCapture(Captured)),
               Field->getType());
  }
}

Value Lowering::allocate(const CXXNewExpr &New) {
  if (std::optional<const Expr *> Size = New.getArraySize(); Size && *Size)
    value(**Size);
  SmallVector<Value> Placements;
  for (const Expr *Each : New.placement_arguments())
    Placements.push_back(value(*Each));
  Value Object = unite(Placements);
  if (!New.getOperatorNew() ||
      !New.getOperatorNew()->isReservedGlobalPlacementOperator()) {
    flow::LocalId Id = addLocal(Unit.Words.text(New),
                                flow::Local::Hidden | flow::Local::Heap, {});
    onLocal(Op::Begin, Id);
    Object = onLocal(Op::Address, Id);
  }
  if (const Expr *Initialiser = New.getInitializer())
    initialise(*Initialiser, Object, New.getAllocatedType());
  return Object;
}

Value Lowering::statementExpression(const StmtExpr &Block, Value Into) {
  const CompoundStmt &Statements = *Block.getSubStmt();
  Value Result = 0;
  scoped(&Statements, [&] {
    for (const Stmt *Each : Statements.body())
      if (const auto *Last = dyn_cast<Expr>(Each);
          Last && Last == Statements.body_back() &&
          !Block.getType()->isVoidType())
        Result = lower(*Last, Into);
      else
        statement(Each);
  });
  return Result;
}

} // namespace awaitlens
