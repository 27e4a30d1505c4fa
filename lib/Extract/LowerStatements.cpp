// Control flow and scopes.
#include "Extract/Lowering.h"

using namespace clang;

namespace awaitlens {

struct Lowering::Loop {
  const Stmt *Whole = nullptr;
  const Stmt *Declared = nullptr;
  const Expr *Condition = nullptr;
  const Expr *Increment = nullptr;
  const Stmt *Element = nullptr;
  const Stmt *Repeated = nullptr;
};

void Lowering::statement(const Stmt *Node) {
  if (!Node)
    return;
  Here = Node->getBeginLoc();
  if (const auto *Value = dyn_cast<Expr>(Node)) {
    evaluate(Value);
  } else if (const auto *Block = dyn_cast<CompoundStmt>(Node)) {
    scoped(Block, [&] {
      for (const Stmt *Each : Block->body())
        statement(Each);
    });
  } else if (const auto *Group = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Each : Group->decls())
      if (const auto *Declared = dyn_cast<VarDecl>(Each))
        declare(*Declared);
  } else if (const auto *If = dyn_cast<IfStmt>(Node)) {
    scoped(If, [&] { ifStatement(*If); });
  } else if (const auto *While = dyn_cast<WhileStmt>(Node)) {
    loop({While, While->getConditionVariableDeclStmt(), While->getCond(),
          nullptr, nullptr, While->getBody()});
  } else if (const auto *Do = dyn_cast<DoStmt>(Node)) {
    loop({Do, nullptr, Do->getCond(), nullptr, nullptr, Do->getBody()});
  } else if (const auto *For = dyn_cast<ForStmt>(Node)) {
    scoped(For, [&] {
      statement(For->getInit());
      loop({For, For->getConditionVariableDeclStmt(), For->getCond(),
            For->getInc(), nullptr, For->getBody()});
    });
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(Node)) {
    scoped(Range, [&] {
      for (const Stmt *Each : std::initializer_list<const Stmt *>{
               Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
               Range->getEndStmt()})
        statement(Each);
      loop({Range, nullptr, Range->getCond(), Range->getInc(),
            Range->getLoopVarStmt(), Range->getBody()});
    });
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(Node)) {
    scoped(Switch, [&] { switchStatement(*Switch); });
  } else if (const auto *Case = dyn_cast<SwitchCase>(Node)) {
    flow::EventId Entry = Graph.emit({});
    Body.Events[SwitchHead].Next.push_back(Entry);
    statement(Case->getSubStmt());
  } else if (const auto *Label = dyn_cast<LabelStmt>(Node)) {
    Labels[Label->getDecl()] = {Graph.emit({}), Graph.scope()};
    statement(Label->getSubStmt());
  } else if (isa<GotoStmt, IndirectGotoStmt>(Node)) {
    const auto *Direct = dyn_cast<GotoStmt>(Node);
    Gotos.push_back({{Graph.emit({}), Graph.scope()},
                     Direct ? Direct->getLabel() : nullptr,
                     here()});
    Graph.stop();
  } else if (isa<BreakStmt, ContinueStmt>(Node)) {
    Graph.jumpTo(isa<BreakStmt>(Node) ? Breaking : Continuing, here());
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node)) {
    returnStatement(*Return);
  } else if (const auto *Return = dyn_cast<CoreturnStmt>(Node)) {
    coreturn(*Return);
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(Node)) {
    tryStatement(*Try);
  } else {
    for (const Stmt *Child : Node->children())
      statement(Child);
  }
}

void Lowering::scoped(const Stmt *Node, llvm::function_ref<void()> Lower) {
  llvm::SaveAndRestore Inside(ScopeEnd, Node->getEndLoc());
  flow::ScopeId Outer = Graph.scope();
  Lower();
  Graph.popTo(Outer, Unit.site(ScopeEnd));
}

/// A branch or a loop's body is a scope, with or without braces.
void Lowering::nested(const Stmt *Node) {
  if (Node)
    scoped(Node, [&] { statement(Node); });
}

void Lowering::fullExpression(SourceLocation End,
                              llvm::function_ref<void()> Lower) {
  llvm::SaveAndRestore Ends(ExpressionEnd, End.isValid() ? End : Here);
  // A statement expression's awaits lie within the expression around it.
  llvm::SaveAndRestore Starts(
      ExpressionStart, ExpressionStart ? ExpressionStart : Graph.nextId());
  flow::ScopeId Outer = Graph.scope();
  Lower();
  Graph.endExpression(Outer, Unit.site(ExpressionEnd));
}

void Lowering::evaluate(const Expr *Node) {
  if (Node)
    fullExpression(Node->getEndLoc(), [&] { discard(*Node); });
}

/// A condition without its negations, and whether it holds if the whole does.
static std::pair<const Expr *, bool> withoutNegations(const Expr *Condition) {
  bool Agrees = true;
  for (Condition = coreOf(Condition);; Agrees = !Agrees) {
    const auto *Not = dyn_cast<UnaryOperator>(Condition);
    if (!Not || Not->getOpcode() != UO_LNot)
      return {Condition, Agrees};
    Condition = coreOf(Not->getSubExpr());
  }
}

std::optional<bool> Lowering::constantValue(const Expr *Condition) const {
  Expr::EvalResult Result;
  if (!Condition)
    return true;
  if (Condition->EvaluateAsInt(Result, Unit.Context))
    return Result.Val.getInt().getBoolValue();
  auto [Core, Agrees] = withoutNegations(Condition);
  const auto *Call = dyn_cast<CallExpr>(Core);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  std::optional<bool> Constant = Callee && !(Method && Method->isVirtual())
                                     ? constantResult(*Callee)
                                     : std::nullopt;
  return Constant ? std::optional(*Constant == Agrees) : std::nullopt;
}

void Lowering::test(const Expr *Condition) {
  llvm::SaveAndRestore Inside(
      Tested, Condition ? withoutNegations(Condition).first : nullptr);
  evaluate(Condition);
}

/// Begins the branch on which a condition is known to hold, or not to.
void Lowering::assume(const Expr *Condition, bool Holds) {
  if (!Condition)
    return;
  auto [Core, Agrees] = withoutNegations(Condition);
  for (const flow::Event &Each :
       (Holds == Agrees ? OnSuccess : OnFailure).lookup(Core))
    Graph.emit(Each);
}

void Lowering::ifStatement(const IfStmt &If) {
  statement(If.getInit());
  statement(If.getConditionVariableDeclStmt());
  test(If.getCond());
  std::optional<bool> Taken =
      If.isConsteval() ? If.isNegatedConsteval() : constantValue(If.getCond());
  if (If.isConstexpr() || If.isConsteval())
    return nested(Taken == true ? If.getThen() : If.getElse());
  auto Branch = [&](bool When, const Stmt *Code) {
    if (Taken == !When)
      Graph.stop();
    assume(If.getCond(), When);
    nested(Code);
  };
  Graph.either([&] { Branch(true, If.getThen()); },
               [&] { Branch(false, If.getElse()); });
}

/// A loop that awaits each task of a container joins them all only if it runs
/// to its end. This event puts them back as they were before it.
std::optional<flow::Event> Lowering::tasksOfRange(const Stmt &Loop) {
  const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop);
  QualType Type = Range ? Range->getRangeInit()->getType() : QualType();
  if (!Range || Kinds.isTask(Type) || !Kinds.letsTasksRun(Type))
    return std::nullopt;
  Value Address =
      variable(*llvm::cast<VarDecl>(Range->getRangeStmt()->getSingleDecl()),
               /*Reads=*/false);
  return flow::Event{.Kind = Op::Store,
                     .Where = here(),
                     .Inputs = {Address, apply(Op::Load, Address)}};
}

void Lowering::loop(const Loop &Parts) {
  std::optional<bool> Goes = constantValue(Parts.Condition);
  std::optional<flow::Event> Rest = tasksOfRange(*Parts.Whole);
  flow::JumpTarget Head = Graph.target();
  flow::JumpTarget Exit = Graph.target();
  auto Test = [&] {
    statement(Parts.Declared);
    test(Parts.Condition);
    pollIn(Parts);
    Graph.either(
        [&] {
          if (Goes == true)
            Graph.stop();
          assume(Parts.Condition, false);
          Graph.jumpTo(Exit, Unit.site(Parts.Whole->getEndLoc()));
        },
        [&] {
          if (Goes == false)
            Graph.stop();
          assume(Parts.Condition, true);
        });
  };
  Graph.enter(Head.Label);
  scoped(Parts.Whole, [&] {
    llvm::SaveAndRestore Repeats(InLoop, InLoop || Goes != false);
    if (!isa<DoStmt>(Parts.Whole))
      Test();
    flow::JumpTarget Next = Graph.target();
    scoped(Parts.Repeated, [&] {
      llvm::SaveAndRestore Break(Breaking, Exit);
      llvm::SaveAndRestore Continue(Continuing, Next);
      llvm::SaveAndRestore Early(Unvisited, Rest ? Rest : Unvisited);
      statement(Parts.Element);
      statement(Parts.Repeated);
    });
    Graph.enter(Next.Label);
    evaluate(Parts.Increment);
    if (isa<DoStmt>(Parts.Whole))
      Test();
  });
  Graph.jumpTo(Head, here());
  Graph.enter(Exit.Label);
}

/// A loop that tests what it never touches waits for other code to change it.
void Lowering::pollIn(const Loop &Parts) {
  if (Parts.Increment)
    return;
  anyNode(Parts.Condition, [&](const Stmt &Node) {
    const auto *Named = dyn_cast<DeclRefExpr>(&Node);
    const auto *Polled = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
    if (isa<CXXThisExpr>(Node))
      apply(Op::Wait, thisPointer());
    if (!Polled || Polled->getType().isConstQualified() ||
        (!Kinds.holdsTasks(Polled->getType()) &&
         anyNode(Parts.Repeated, [&](const Stmt &Each) {
           return isa<DeclRefExpr>(Each) &&
                  namedBy(*llvm::cast<Expr>(&Each)) == Polled;
         })))
      return false;
    if (Polled->hasGlobalStorage() || Kinds.isSharedPointer(Polled->getType()))
      emit(Op::Wait);
    else
      apply(Op::Wait, apply(Op::Reach, variable(*Polled, /*Reads=*/false)));
    return false;
  });
}

void Lowering::switchStatement(const SwitchStmt &Switch) {
  statement(Switch.getInit());
  statement(Switch.getConditionVariableDeclStmt());
  evaluate(Switch.getCond());
  llvm::SaveAndRestore Break(Breaking, Graph.target());
  llvm::SaveAndRestore Head(SwitchHead, Graph.emit({}));
  bool IsComplete = Switch.isAllEnumCasesCovered();
  for (const SwitchCase *Case = Switch.getSwitchCaseList(); Case;
       Case = Case->getNextSwitchCase())
    IsComplete |= isa<DefaultStmt>(Case);
  if (!IsComplete)
    Graph.branchTo(Breaking.Label);
  Graph.stop();
  nested(Switch.getBody());
  Graph.enter(Breaking.Label);
}

void Lowering::tryStatement(const CXXTryStmt &Try) {
  flow::EventId Dispatch = Graph.label();
  flow::JumpTarget After = Graph.target();
  Graph.pushHandler(Dispatch);
  statement(Try.getTryBlock());
  Graph.jumpTo(After, here());
  Graph.setScope(After.Scope);
  bool CatchesAll = false;
  for (unsigned Index = 0; Index < Try.getNumHandlers(); ++Index) {
    const CXXCatchStmt *Handler = Try.getHandler(Index);
    Graph.enter(Dispatch);
    Here = Handler->getCatchLoc();
    emit(Op::Catch);
    scoped(Handler, [&] {
      if (const VarDecl *Caught = Handler->getExceptionDecl()) {
        declare(*Caught);
        bindException(Try, *Caught);
      } else {
        CatchesAll = true;
      }
      statement(Handler->getHandlerBlock());
    });
    Graph.jumpTo(After, here());
  }
  if (!CatchesAll) {
    Graph.enter(Dispatch);
    Graph.rethrow();
  }
  Graph.enter(After.Label);
}

/// No handler can await, so it is tempting to keep what() for after it.
void Lowering::bindException(const CXXTryStmt &Try, const VarDecl &Caught) {
  if (!Caught.getType()->isReferenceType())
    return;
  bool HasOtherOwner = anyNode(&Try, [](const Stmt &Node) {
    const auto *Part = dyn_cast<Expr>(&Node);
    return Part && isStdClass(Part->getType(), {"exception_ptr"});
  });
  // What `throw;` sends here belongs to a handler further out.
  HasOtherOwner |= anyNode(Try.getTryBlock(), [](const Stmt &Node) {
    const auto *Throw = dyn_cast<CXXThrowExpr>(&Node);
    return Throw && !Throw->getSubExpr();
  });
  if (HasOtherOwner)
    return;
  flow::LocalId Id = addLocal(Caught.getName(), flow::Local::Hidden, {});
  onLocal(Op::Begin, Id);
  emit(Op::Store,
       {onLocal(Op::Address, Variables[&Caught]), onLocal(Op::Address, Id)});
  Graph.push({Id, Unit.site(ScopeEnd)});
}

void Lowering::returnStatement(const ReturnStmt &Return) {
  if (const Expr *Result = Return.getRetValue())
    fullExpression(Return.getEndLoc(), [&] {
      llvm::SaveAndRestore Returns(InReturn, true);
      initialise(*Result, onLocal(Op::Address, flow::Function::Result),
                 Definition.getReturnType());
    });
  Graph.jumpTo(Returning, Unit.site(Return.getBeginLoc()));
}

/// Only now is the scope of every label known.
void Lowering::resolveGotos() {
  std::vector<flow::JumpTarget> Anywhere;
  llvm::append_range(Anywhere, make_second_range(Labels));
  llvm::sort(Anywhere, [](const auto &Left, const auto &Right) {
    return Left.Label < Right.Label;
  });
  for (const Goto &Each : Gotos)
    for (flow::JumpTarget To :
         Each.To ? std::vector{Labels.lookup(Each.To)} : Anywhere) {
      Graph.stop();
      Graph.enter(Each.From.Label);
      Graph.setScope(Each.From.Scope);
      Graph.jumpTo(To, Each.Where);
    }
}

} // namespace awaitlens
