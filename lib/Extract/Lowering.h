// The state of one function's lowering. Clang's CFG has no destroy edges, no
// ends of trivial temporaries and no destructors on exception edges, so this
// walks the AST itself.
#ifndef AWAITLENS_EXTRACT_LOWERING_H
#define AWAITLENS_EXTRACT_LOWERING_H

#include "Extract/Classes.h"
#include "Extract/Lower.h"
#include "Flow/Builder.h"
#include "llvm/Support/SaveAndRestore.h"

namespace awaitlens {

using flow::Doubt;
using flow::Loan;
using flow::Op;
using flow::Value;

/// An evaluated argument, or the object of a member call.
struct Operand {
  const clang::Expr *Syntax = nullptr;
  clang::QualType Type;
  /// Empty for a scalar that is passed by value.
  Value Address = 0;
  /// Such a scalar's value.
  Value Scalar = 0;
  bool IsReference = false;
  bool IsRvalue = false;
};

struct CallSite {
  /// Null for a call through a pointer.
  const clang::FunctionDecl *Callee = nullptr;
  /// The object, if there is one, comes first.
  llvm::SmallVector<Operand, 4> Operands;
  bool HasObject = false;
  bool IsVirtual = false;
  /// A reference type when the call gives a glvalue.
  clang::QualType Result;
  const clang::Expr *Syntax = nullptr;

  const Operand &object() const { return Operands.front(); }
  llvm::ArrayRef<Operand> arguments() const {
    return llvm::ArrayRef(Operands).drop_front(HasObject);
  }
  bool isNamed(std::initializer_list<llvm::StringRef> Names) const;
};

class Lowering {
public:
  Lowering(const clang::FunctionDecl &Definition, UnitIndex &Unit,
           FunctionSource &Source);
  flow::Function run();

private:
  // Lowering.cpp
  flow::Marks traits();
  void declareParameters();
  void initialiseMembers(const clang::CXXConstructorDecl &Constructor);
  flow::LocalId addLocal(llvm::StringRef Label, flow::Marks Is,
                         clang::QualType Type, LocalSyntax Syntax = {});
  flow::LocalId addVariable(const clang::ValueDecl &Declared);
  void declare(const clang::VarDecl &Declared);
  bool isExtended(const clang::MaterializeTemporaryExpr &Made) const;
  Value temporary(const clang::Expr &Initialiser, bool Extended = false);
  void adopt(Value Object, clang::QualType Type);
  Value emit(Op Kind, std::vector<Value> Inputs = {}, flow::Marks Adds = 0,
             flow::Name Label = {});
  /// Does nothing to the empty value.
  Value apply(Op Kind, Value Input, flow::Marks Adds = 0,
              flow::Name Label = {});
  Value onLocal(Op Kind, unsigned Id);
  Value unite(llvm::ArrayRef<Value> Values, flow::Marks Adds = 0);
  Value load(Value Address, clang::QualType Type);
  void store(Value Address, Value Stored, clang::QualType Type);
  void use(Value Address);
  flow::Site here() { return Unit.site(Here); }

  // LowerEnds.cpp
  flow::Cleanup cleanupOf(flow::LocalId Id, clang::QualType Type);
  void finalise(Value Object, clang::QualType Type);
  void deferCallback(const CallSite &Call);
  void addCallback(flow::Cleanup &Ends);
  bool pinsThis(const clang::VarDecl &Declared);

  // LowerStatements.cpp
  void statement(const clang::Stmt *Node);
  void scoped(const clang::Stmt *Node, llvm::function_ref<void()> Lower);
  void nested(const clang::Stmt *Node);
  void fullExpression(clang::SourceLocation End,
                      llvm::function_ref<void()> Lower);
  void evaluate(const clang::Expr *Node);
  std::optional<bool> constantValue(const clang::Expr *Condition) const;
  void test(const clang::Expr *Condition);
  void assume(const clang::Expr *Condition, bool Holds);
  void ifStatement(const clang::IfStmt &If);
  struct Loop;
  void loop(const Loop &Parts);
  std::optional<flow::Event> tasksOfRange(const clang::Stmt &Loop);
  void pollIn(const Loop &Parts);
  void switchStatement(const clang::SwitchStmt &Switch);
  void tryStatement(const clang::CXXTryStmt &Try);
  void bindException(const clang::CXXTryStmt &Try,
                     const clang::VarDecl &Caught);
  void returnStatement(const clang::ReturnStmt &Return);
  void resolveGotos();

  // LowerExpressions.cpp. A glvalue gives its address, a scalar what it points
  // at, and a class or array prvalue initialises Into.
  Value value(const clang::Expr &Node);
  void initialise(const clang::Expr &Node, Value Into, clang::QualType Type);
  Value lower(const clang::Expr &Node, Value Into);
  Value dispatch(const clang::Expr &Node, Value Into);
  void discard(const clang::Expr &Node);
  void noteNullTest(const clang::CastExpr &Read, Value Address);
  Value cast(const clang::CastExpr &Cast, Value Into);
  Value unary(const clang::UnaryOperator &Unary);
  Value binary(const clang::BinaryOperator &Binary, Value Into);
  Value conditional(const clang::AbstractConditionalOperator &Choice,
                    Value Into);
  void aggregate(clang::QualType Type, llvm::ArrayRef<clang::Expr *> Parts,
                 Value Into);
  void closure(const clang::LambdaExpr &Lambda, Value Into);
  Value allocate(const clang::CXXNewExpr &New);
  Value statementExpression(const clang::StmtExpr &Block, Value Into);

  // LowerPlaces.cpp
  Value variable(const clang::ValueDecl &Declared, bool Reads);
  Value captured(const clang::ValueDecl *Declared);
  void read(flow::LocalId Id);
  Value element(Value Array);
  Value thisPointer();
  Value member(const clang::MemberExpr &Member);
  Value assignee(const clang::Expr &Target);
  void overwrite(const clang::Expr &Target, const clang::Expr &Assigned,
                 Value Address);

  // LowerAwaits.cpp
  void coroutine(const clang::CoroutineBodyStmt &Coroutine);
  Value await(const clang::CoroutineSuspendExpr &Await, Value Into);
  Value resultOfTask(const clang::CoroutineSuspendExpr &Await, Value Frames,
                     Value Into);
  void coreturn(const clang::CoreturnStmt &Return);
  Value adaptAwaitable(const CallSite &Call);
  void noteSignals(const CallSite &Call);
  void waitOn(const Operand &Signal);

  // LowerCalls.cpp
  Operand operand(const clang::Expr &Node);
  Operand objectOperand(const clang::Expr &Node);
  Value contents(const Operand &Given);
  Value passed(const Operand &Given);
  Value call(const clang::CallExpr &Node, Value Into);
  CallSite evaluateCall(const clang::CallExpr &Node);
  void construct(const clang::CXXConstructExpr &Node, Value Into);
  bool copiesMembers(const clang::FunctionDecl &Special);
  void copy(const Operand &From, Value Into, clang::QualType Type);
  bool givesTask(const CallSite &Call);
  bool givesAwaitable(const CallSite &Call);
  Value resolveCall(const CallSite &Call);
  Value callBody(const CallSite &Call, Value Fallback);
  Value emitCall(const CallSite &Call, flow::Event Made);
  bool mayResume(const CallSite &Call);
  Value callIndirect(const CallSite &Call);
  flow::LocalId noteTask(const CallSite &Call);

  // LowerSignatures.cpp
  Value callBySignature(const CallSite &Call);
  void consume(const CallSite &Call);
  Value assumeResult(const CallSite &Call, flow::Marks Doubts);
  Value assumeTask(const CallSite &Call, flow::Marks Doubts);
  Value annotatedBorrows(const CallSite &Call);
  Value borrowedBy(clang::QualType To, llvm::ArrayRef<Operand> From);

  // LowerOwners.cpp
  Value callOwner(const CallSite &Call);
  void changeOwner(const CallSite &Call);
  void lockInside(Value Owner, clang::QualType Type,
                  llvm::ArrayRef<Operand> Arguments);
  Value callView(const CallSite &Call);

  // LowerStandard.cpp. An optional is empty for a call that is not its own.
  std::optional<Value> callUtility(const CallSite &Call);
  std::optional<Value> invokeMember(const CallSite &Call);
  std::optional<Value> invokeOnElements(const CallSite &Call);
  std::optional<Value> callHandle(const CallSite &Call);
  void resume(const CallSite &Call, Value Handle);
  bool callLock(const CallSite &Call, const FunctionModel *Model);
  void constructGuard(const CallSite &Call);
  void noteSharing(const CallSite &Call);

  // LowerModels.cpp
  Value callModel(const CallSite &Call, const FunctionModel &Model);
  Value applyEffects(const CallSite &Call, const FunctionModel &Model);
  std::optional<Value> invoke(const Operand &Callable,
                              llvm::ArrayRef<Operand> Arguments);
  std::optional<Value> invokeCopy(const Operand &Callable);
  Value codeOf(const Operand &Callable, bool OnlyCoroutines);
  Value deferredChanges(const Operand &Callback);
  Value detach(const CallSite &Call, const Operand &Given, Value Task);
  Value localLoop(const Operand &Executor);

  const clang::FunctionDecl &Definition;
  UnitIndex &Unit;
  Types &Kinds;
  FunctionSource &Source;
  flow::Function Body;
  flow::Builder Graph;

  llvm::DenseMap<const clang::ValueDecl *, flow::LocalId> Variables;
  llvm::DenseMap<const clang::OpaqueValueExpr *, Value> Opaques;
  /// What is so only if a condition holds, as after try_lock, or only if not.
  llvm::DenseMap<const clang::Expr *, llvm::SmallVector<flow::Event, 2>>
      OnSuccess, OnFailure;
  /// The condition that is being evaluated, without its negations.
  const clang::Expr *Tested = nullptr;

  flow::LocalId This = 0;

  flow::JumpTarget Returning, Breaking, Continuing;
  /// What a return from within a loop over tasks does first.
  std::optional<flow::Event> Unvisited;
  flow::EventId SwitchHead = 0;
  llvm::DenseMap<const clang::LabelDecl *, flow::JumpTarget> Labels;
  struct Goto {
    flow::JumpTarget From;
    /// Null for a computed goto.
    const clang::LabelDecl *To = nullptr;
    flow::Site Where;
  };
  std::vector<Goto> Gotos;

  clang::SourceLocation Here, ScopeEnd, ExpressionEnd;
  flow::EventId ExpressionStart = 0;
  const clang::CoroutineSuspendExpr *Awaiting = nullptr;
  struct Declaration {
    const clang::VarDecl *Variable = nullptr;
    /// What its initialiser gave it to call at its end.
    std::optional<flow::Finaliser> Callback;
  };
  Declaration Declaring;
  /// The variable that an assignment writes without reading.
  const clang::DeclRefExpr *Written = nullptr;
  /// What a default member initialiser's `this` is.
  Value Initialised = 0;
  bool InLoop = false;
  bool InReturn = false;
  bool InDefault = false;
  bool InResume = false;
  /// The expression so far has made an owning pointer to `this`.
  bool MadePin = false;
};

} // namespace awaitlens

#endif
